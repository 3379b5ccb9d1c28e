"""Random rounds to try. Each attempt says what it would do to the chips if it were allowed."""

from collections.abc import Callable
from dataclasses import dataclass

from msgspec.structs import asdict

from dealer_assist.floor import events as ev
from dealer_assist.floor.corrections import commands as corrections
from dealer_assist.floor.rounds import commands as rounds
from dealer_assist.floor.rounds.card_entry import CardEntry
from dealer_assist.floor.unit_of_work import record_event
from dealer_assist.rules.cards import CARD_TEXT, DECK, JOKER, all_cards
from tests.support.chips import TableChips

MAX_BET = 2000
VOID_CAUSES = ("misdeal", "shoe-fault", "foreign-card", "deck-short", "exposed-card", "other")


@dataclass
class Attempt:
    name: str
    use_case: Callable
    command: object
    actor: str
    then: Callable = lambda event: None
    """Moves the chips once the event is recorded. May return further names to count."""
    needs_approval: bool = False
    illegal: bool = False


def by_seat(amounts):
    return {each.seat: each.amount for each in amounts}


def seat_amounts(amounts):
    return tuple(ev.SeatAmount(*each) for each in sorted(amounts.items()))


def entry_for(hands, surrendered, confirm=True):
    cards = {holder: tuple(CARD_TEXT[card] for card in hand) for holder, hand in hands.items()}
    return CardEntry(cards, surrendered, tuple(filter(None, hands)) if confirm else ())


class RoundPlay:
    """One table. The product's state guides what is tried, and never what is counted."""

    def __init__(self, floor, table, games):
        self.floor, self.id, self.games = floor, table, games
        self.chips, self.shoe = TableChips(), []
        self.random = self.state = self.game = self.people = None

    def look(self, random):
        self.random = random
        with self.floor.casino.reading() as repo:
            self.state, self.people = repo.table(self.id), repo.people()
            self.game = repo.game(self.state.settings.rules)

    def chance(self, odds):
        return self.random.random() < odds

    def someone(self, role):
        """Usually someone who is allowed in."""
        names = [each.username for each in self.people if each.role is role]
        active = [each.username for each in self.people if each.role is role and each.active]
        return self.random.choice(active if active and self.chance(0.9) else names)

    def _dealer(self):
        return self.state.dealer or self.someone(ev.Role.DEALER)

    def _by_dealer(self, name, use_case, command, **details):
        return Attempt(name, use_case, command, self._dealer(), **details)

    def _some(self, seats, odds):
        return tuple(seat for seat in seats if self.chance(odds))

    # Cards

    def _new_shoe(self):
        self.shoe = [*DECK] * self.game.copies_of(DECK[0]) + [JOKER] * self.game.jokers
        self.random.shuffle(self.shoe)

    def _deal(self, wager):
        game = wager.game
        if game.has_bank or len(self.shoe) < len(wager.bets) * game.cards:
            self._new_shoe()
        shoe, hands = self.shoe[:], {}
        if game.has_bank:
            hands[0] = ()
        elif self.chance(0.4):
            # Two equal hands, since a draw would otherwise hardly ever come.
            twins = [card for card in dict.fromkeys(shoe) if shoe.count(card) > 1][: game.cards]
            if len(twins) == game.cards:
                for seat in self.random.sample(sorted(wager.bets), 2):
                    hands[seat] = tuple(shoe.pop(shoe.index(card)) for card in twins)
        for holder in [*hands, *wager.bets]:
            hands[holder] = hands.get(holder) or tuple(shoe.pop() for _ in range(game.cards))
        return self._set(game, hands), shoe

    def _set(self, game, hands):
        """Most hands are set the house way. The rest lie as they came, and are often foul."""
        if not game.has_bank:
            return hands
        return {
            holder: all_cards(game.setting_rules.house_setting(cards))
            if self.chance(0.85)
            else cards
            for holder, cards in hands.items()
        }

    # Rounds

    def lock(self):
        return self._bet(rounds.lock_bets, illegal=bool(self.chips.open))

    def amend_bets(self):
        return self._bet(rounds.amend_bets, illegal=not self.chips.open)

    def _bet(self, use_case, illegal):
        state, game, random = self.state, self.game, self.random
        seats, banker = list(range(1, state.settings.seats + 1)), None
        if state.settings.bank == "player":
            banker = state.bank_turn(game) or random.choice(seats)
            seats = [seat for seat in seats if seat != banker]
        seats = random.sample(seats, random.randint(game.min_players, len(seats)))
        if state.in_redeal(game) and self.chance(0.9):
            seats = state.claimants
        bets, over = dict.fromkeys(seats), False
        if game.has_bank:
            bets, over = {seat: random.randint(100, MAX_BET) for seat in seats}, self.chance(0.1)
            bets[seats[0]] += MAX_BET * over
        cover = sum(bets.values()) if banker else 0
        wrong = self.chance(0.1) and random.choice([{9: 100}, {1: 0}, {1: -100}, {1: 10**12}])
        if wrong == {1: 0} and state.in_redeal(game):
            wrong = False
        short = bool(banker) and self.chance(0.1)
        command = rounds.LockBets(
            self.id, bets | (wrong or {}), banker, cover - 1 if short else 2 * cover
        )
        name = "lock"
        if use_case is rounds.amend_bets:
            number = state.open_round.round if state.open_round else 1
            known = {0: DECK[:2]} if game.has_bank and self.chance(0.3) else {}
            name, over = "amend bets", bool(state.all_set or known)
            entry = entry_for(known, ())
            command = rounds.AmendBets(round=number, reason="slip", entry=entry, **asdict(command))

        def then(_):
            if self.chips.open:
                self.chips.void()
            self.chips.lock(game, state.settings, bets, banker)
            return ["over the limit"] * over + ["re-deal"] * state.in_redeal(game)

        details = {"then": then, "needs_approval": over, "illegal": bool(wrong or short or illegal)}
        return self._by_dealer(name, use_case, command, **details)

    def all_set(self):
        number = self.state.open_round.round if self.state.open_round else 1
        event, illegal = ev.PlayersSet(self.id, number), not self.chips.open
        return self._by_dealer("all set", record_event, event, illegal=illegal)

    def amend_burn(self):
        burned = self.state.shoe.burned
        event = ev.BurnAmended(self.id, burned[0] if burned else "As", "", "not seen after all")
        return self._by_dealer(
            "amend burn", record_event, event, needs_approval=True, illegal=not burned
        )

    def settle(self, late=False):
        if (wager := self.chips.open) is None:
            number = max(self.chips.rounds, default=1)
            again = self.chips.rounds.get(number)
            entry = entry_for(again.hands, again.surrendered) if again else CardEntry()
            command = rounds.SettleRound(self.id, number, entry)
            return self._by_dealer("settle", rounds.settle_round, command, illegal=True)
        number, (hands, shoe) = self.state.open_round.round, self._deal(wager)
        surrendered = self._some(wager.bets, 0.12)
        unseen = self._some(surrendered, 0.5)
        hands = {holder: cards for holder, cards in hands.items() if holder not in unseen}
        misread = self.chance(0.08) and bool(hands)
        if misread:
            holder = self.random.choice(sorted(hands))
            hands[holder] = self.random.choice([hands[holder][1:], (0,) * wager.game.cards])
        paid = left = None
        if late:
            paid = {
                seat: self.random.choice([bet, -bet, 0, 77]) for seat, bet in wager.bets.items()
            }
        if late and wager.game.stakes and self.chance(0.5):
            left = {name: self.random.choice([0, 0, 70]) for name in wager.game.stakes}
        entry = entry_for(hands, surrendered, confirm=self.chance(0.9))
        form = ev.LateEntry("form 12", seat_amounts(paid), left) if late else None

        def then(event):
            self.shoe, results = shoe, event.settlement.seats
            due = self.chips.settle(number, hands, surrendered, paid, left)
            assert wager.with_banker({each.seat: each.net for each in results}) == due
            kind = f"{wager.game.id} {self.state.settings.bank}"
            return [kind, *(each.outcome for each in results), *["unseen hand"] * len(unseen)]

        command = rounds.SettleRound(self.id, number, entry, form)
        details = {"then": then, "needs_approval": late, "illegal": misread}
        name = "late entry" if late else "settle"
        return self._by_dealer(name, rounds.settle_round, command, **details)

    def settle_late(self):
        return self.settle(late=True)

    def void(self):
        wager, entry, shoe = self.chips.open, None, self.shoe
        if wager and self.chance(0.5):
            hands, shoe = self._deal(wager)
            entry = entry_for({holder: cards[:4] for holder, cards in hands.items()}, ())
        number = self.state.open_round.round if wager else max(self.chips.rounds, default=1)

        def then(_):
            self.shoe = shoe
            self.chips.void()

        command = rounds.VoidRound(self.id, number, self.random.choice(VOID_CAUSES), "why", entry)
        details = {"then": then, "needs_approval": True, "illegal": wager is None}
        return self._by_dealer("void", rounds.void_round, command, **details)

    def _settled_round(self):
        numbers = list(self.chips.rounds) or [1]
        return self.random.choice(numbers[-1:] if self.chance(0.6) else numbers)

    def correct(self):
        number = self._settled_round()
        if (wager := self.chips.rounds.get(number)) is None:
            command = corrections.CorrectRound(self.id, number, CardEntry(), "misread")
            return self._by_dealer("correct", corrections.correct_round, command, illegal=True)
        hands, bets, size = wager.hands, {}, wager.game.cards
        if self.chance(0.7):
            cards = [card for hand in hands.values() for card in hand]
            self.random.shuffle(cards)
            dealt = {holder: tuple(cards.pop() for _ in range(size)) for holder in hands}
            hands = self._set(wager.game, dealt)
        if wager.game.has_bank:
            bets = {seat: self.random.randint(1, MAX_BET) for seat in self._some(wager.bets, 0.2)}
        surrendered = tuple(seat for seat in wager.bets if seat not in hands or self.chance(0.1))
        write_off = self._some(wager.got, 0.25)

        def then(event):
            carry, debts = self.chips.carry, wager.written_off
            chip = self.floor.casino.chips[0]
            *earlier, last = self.chips.correct(
                number, hands, surrendered, wager.bets | bets, write_off, chip
            )
            assert (by_seat(event.moved), by_seat(event.written_off)) == last
            seen = {
                "write-off": last[1],
                "settled again": earlier,
                "shared by a correction": event.rollover,
                "write-off replaced": debts,
                "bet corrected": bets,
                "carry corrected": carry != self.chips.carry,
                "player bank corrected": wager.banker,
            }
            return [name for name, happened in seen.items() if happened]

        entry = entry_for(hands, surrendered)
        command = corrections.CorrectRound(self.id, number, entry, "misread", bets, write_off)
        details = {"then": then, "needs_approval": True}
        return self._by_dealer("correct", corrections.correct_round, command, **details)

    def adjust(self):
        number = self._settled_round()
        moves = {self.random.randint(1, 8): self.random.randint(-900, 900) for _ in range(2)}
        return self._by_dealer(
            "adjust",
            record_event,
            ev.ChipsAdjusted(self.id, number, "mispaid", seat_amounts(moves)),
            then=lambda _: self.chips.adjust(number, moves),
            needs_approval=True,
            illegal=number not in self.chips.rounds,
        )
