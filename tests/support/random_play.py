"""Random things to try around the rounds: seats, shoes, shifts, slips and staff."""

from msgspec.structs import replace

from dealer_assist.floor import events as ev
from dealer_assist.floor.players.commands import ShareCarry, share_carry
from dealer_assist.floor.shifts import commands as shifts
from dealer_assist.floor.slips.commands import OrderSlip, order_slip
from dealer_assist.floor.staff import commands as staff
from dealer_assist.floor.tables import commands as tables
from dealer_assist.floor.tables.rules import most_seats
from dealer_assist.floor.unit_of_work import record_event
from dealer_assist.rules.cards import CARD_TEXT
from tests.support.floor import FLOAT, PASSWORD, count_of
from tests.support.random_rounds import MAX_BET, Attempt, RoundPlay


class Play(RoundPlay):
    def next_step(self):
        """What would keep the game going."""
        state = self.state
        if state.shift is None:
            return self.open_shift if self.chance(0.7) else self.configure
        if not any(each.active and each.username == state.dealer for each in self.people):
            return self.take_table
        if state.open_round:
            return self.settle
        if state.shoe.condemned:
            return self.change_deck
        if state.in_redeal(self.game) and len(state.claimants) < 2:
            return self.share_carry
        needed = state.settings.seats * self.game.cards
        return self.shuffle if state.cards_left(self.game) < needed else self.lock

    def _free_dealer(self):
        with self.floor.casino.reading() as repo:
            names = [self.someone(ev.Role.DEALER) for _ in range(5)]
            return next((name for name in names if not repo.table_of(name)), names[0])

    def _by_boss(self, name, use_case, command, **details):
        return Attempt(name, use_case, command, self.someone(ev.Role.PIT_BOSS), **details)

    def _at_table(self, event, **details):
        return self._by_dealer(event.TYPE, record_event, event, **details)

    def _seat(self):
        return self.random.choice([*self.state.players, self.random.randint(0, 9)])

    # Between hands

    def share_carry(self):
        def then(event):
            assert set(event.seats) == self.chips.claimants
            assert event.share == self.chips.share(self.floor.casino.chips[0])
            return ["unclaimed"] * bool(event.unclaimed)

        illegal = bool(self.chips.open or not self.chips.carry.total())
        command = ShareCarry(self.id)
        return self._by_boss("share-out", share_carry, command, then=then, illegal=illegal)

    def take_table(self):
        dealer, event = self._free_dealer(), ev.TableTaken(self.id)
        taking_over = self.state.dealer not in (None, dealer)
        name = "take-over" if taking_over else event.TYPE
        return Attempt(name, record_event, event, dealer, needs_approval=taking_over)

    def hand_over(self):
        return self._at_table(ev.TableHandedOver(self.id, self._free_dealer()))

    def leave_table(self):
        return self._at_table(ev.TableLeft(self.id))

    def arrive(self):
        player = self.random.choice(["", "P-1", "77", "not a number"])
        return self._at_table(ev.SeatTaken(self.id, self._seat(), player))

    def depart(self):
        event = ev.SeatLeft(self.id, self._seat())
        return self._at_table(event, then=lambda _: self.chips.claimants.discard(event.seat))

    def decline_bank(self):
        turn = self.state.bank_turn(self.game) if self.state.settings.bank == "player" else None
        return self._at_table(ev.BankDeclined(self.id, turn or self._seat()), illegal=not turn)

    def shuffle(self):
        event, is_late = ev.ShoeShuffled(self.id), bool(self.chips.open)
        return self._at_table(event, then=lambda _: self._new_shoe(), needs_approval=is_late)

    def change_deck(self):
        return self._at_table(ev.DeckChanged(self.id), then=lambda _: self._new_shoe())

    def burn(self):
        shown = CARD_TEXT[self.shoe[-1]] if self.shoe and self.chance(0.5) else None

        def then(_):
            del self.shoe[-1:]
            return ["exposed burn"] * bool(shown)

        return self._at_table(ev.CardBurned(self.id, shown), then=then, needs_approval=bool(shown))

    # Shifts and the cage

    def open_shift(self):
        last, refloat = self.state.last_closer, self.chance(0.3)
        opener = FLOAT if refloat or not last else last.total
        dealer, miscount = self.someone(ev.Role.DEALER), self.random.choice([0, 0, 2500])
        return self._by_boss(
            "open",
            shifts.open_shift,
            shifts.OpenShift(self.id, count_of(opener), dealer, "new float" * refloat),
            then=lambda event: self.chips.open_shift(event.shift, opener, miscount),
            illegal=self.chips.shift is not None,
        )

    def close_shift(self):
        if self.chips.shift:
            self.chips.sell(self.random.randrange(0, 5000, 500))
            # A fill for which nobody wrote a slip.
            self.chips.carry_slip("fill", None, self.random.choice([0, 0, 700]), 0)
        closer = self.chips.tray + self.random.choice([0, 0, 0, -25, 20_000])

        def then(_):
            self.chips.close_shift(closer)
            return ["carry kept overnight"] * bool(self.chips.carry.total())

        event = ev.ShiftClosed(self.id, self.state.shift or 1, count_of(closer), self._dealer())
        illegal = bool(self.chips.open or not self.chips.shift)
        return self._by_boss("close", record_event, event, then=then, illegal=illegal)

    def _recent_shifts(self):
        return [self.floor.shift(number) for number in list(self.chips.shifts)[-3:]]

    def _shift(self, *stages):
        found = self._recent_shifts()
        return self.random.choice([each for each in found if each.stage in stages] or found)

    def order_slip(self):
        kind, amount = self.random.choice(["fill", "credit"]), self.random.randint(1, 20_000)
        command = OrderSlip(self._shift("open").number, kind, count_of(amount))
        return self._by_boss("order slip", order_slip, command)

    def _slip(self, shift):
        unsigned = [slip for slip in shift.slips if slip.status == "unsigned"]
        return self.random.choice(unsigned or shift.slips)

    def _deliver(self, slip):
        moved = slip.chips.total + self.random.choice([0, 0, 100])
        self.chips.carry_slip(slip.kind, slip.number, moved, slip.chips.total)

    def sign_slip(self):
        if not (shift := self._shift("open")).slips:
            return self.order_slip()
        slip = self._slip(shift)

        def then(_):
            if slip.cage or slip.dealer:
                self._deliver(slip)
                return [slip.kind]
            return []

        signer = self._dealer() if slip.cage else self.someone(ev.Role.CAGE)
        event, illegal = ev.SlipSigned(shift.number, slip.number), slip.status != "unsigned"
        return Attempt("sign slip", record_event, event, signer, then, illegal=illegal)

    def void_slip(self):
        if not (shift := self._shift("open")).slips:
            return self.order_slip()
        slip = self._slip(shift)

        def then(_):
            if slip.status == "complete":
                self.chips.carry_slip(slip.kind, slip.number, 0, 0)
                return ["void a signed slip"]
            return []

        cage = self.someone(ev.Role.CAGE)
        event = ev.SlipVoided(shift.number, slip.number, "wrong", cage, self._dealer())
        illegal = bool(slip.void or shift.closed)
        return self._by_boss("void slip", record_event, event, then=then, illegal=illegal)

    def count_drop(self):
        shift = self._shift("awaiting drop", "awaiting sign-off")
        counted = self.chips.shifts[shift.number]
        cash = counted.box + self.random.choice([0, 0, 500])

        def then(_):
            counted.recorded["drop", None] = cash

        command = shifts.CountDrop(shift.number, count_of(cash), "again" if shift.drop else "")
        name, cage = "recount" if shift.drop else "drop", self.someone(ev.Role.CAGE)
        illegal = bool(shift.sign_off or not shift.closed)
        return Attempt(name, shifts.count_drop, command, cage, then, illegal=illegal)

    def sign_off(self):
        shift, why = self._shift("awaiting sign-off"), self.random.choice(["", "looked into"])
        command = shifts.SignOffShift(shift.number, shift.counted_win or 0, why)
        illegal = shift.stage != "awaiting sign-off"
        return self._by_boss("sign-off", shifts.sign_off_shift, command, illegal=illegal)

    # The office

    def configure(self):
        old, random = self.state.settings, self.random
        game = self.game if self.chance(0.7) else random.choice(list(self.games.values()))
        banked, stake = game.has_bank, random.choice([100, 35])
        bank = random.choice(["house", "player"]) if banked else "none"
        settings = replace(
            old,
            rules=game.digest,
            bank=bank,
            seats=random.randint(2, most_seats(game, bank)),
            min_bet=stake,
            max_bet=MAX_BET if banked else stake,
            fee=0 if bank == "house" else random.choice([0, 15]),
        )

        def then(_):
            if game == self.game:
                return []
            self.chips.carry_from, self.shoe = None, []
            return ["change of game"]

        command, admin = tables.ConfigureTable(self.id, settings), self.someone(ev.Role.ADMIN)
        illegal = bool(self.chips.shift or (self.chips.carry.total() and game != self.game))
        return Attempt("configure", tables.configure_table, command, admin, then, illegal=illegal)

    def change_staff(self):
        disabled = [each for each in self.people if not each.active]
        person = self.random.choice(disabled or self.people)
        access = ev.StaffAccessChanged(person.username, not person.active)
        role = self.random.choice([ev.Role.DEALER, ev.Role.CAGE, ev.Role.PIT_BOSS])
        newcomer = staff.AddStaff(f"new{len(self.people)}", "New Person", role, PASSWORD)
        choices = [
            ("add staff", staff.add_staff, newcomer),
            ("set password", staff.set_password, staff.SetPassword(person.username, PASSWORD)),
            ("disable" if person.active else "enable", staff.change_access, access),
        ]
        return Attempt(*self.random.choices(choices, [1, 1, 3])[0], "admin")
