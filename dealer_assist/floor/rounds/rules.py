"""The rules of settling or voiding a round."""

from collections.abc import Iterable, Iterator

from dealer_assist.errors import Code, require
from dealer_assist.floor import events as ev
from dealer_assist.floor.cameras.evidence import changes_in_words, check_reads, has_changed_reads
from dealer_assist.floor.checks import check_amount, check_note, check_seat_amounts
from dealer_assist.floor.event_rules import ExceptionKind, TableEventRules, register, was_approved
from dealer_assist.floor.rounds.card_entry import check_held
from dealer_assist.floor.rounds.settlement import (
    carry_growth,
    carry_in_words,
    check_settlement,
    moves_in_words,
    paid,
    passed_on,
    terms_at,
    tray_note,
)
from dealer_assist.floor.shifts import absences
from dealer_assist.floor.shifts.state import Matter
from dealer_assist.floor.tables.state import BankTurns, Shoe, TableState
from dealer_assist.rules.games import Game
from dealer_assist.rules.shoe import holder_name

VOID_CAUSES = {
    "misdeal": "wrong number of cards dealt",
    "shoe-fault": "shuffler or shoe fault",
    "foreign-card": "a card that cannot be in the deck",
    "deck-short": "deck short",
    "exposed-card": "card exposed in the deal",
    "other": "other cause",
}
_CAUSES_THAT_CONDEMN_THE_DECK = ("foreign-card", "deck-short")


@register
class Settling(TableEventRules[ev.RoundSettled]):
    exceptions = (
        ExceptionKind("late-entry", "Late entry", was_approved),
        ExceptionKind("read-changed", "Read changed", lambda entry: has_changed_reads(entry.data)),
        ExceptionKind(
            "hand-with-no-cards",
            "Hand with no cards",
            lambda entry: not all(result.cards for result in entry.data.settlement.seats),
        ),
        ExceptionKind("hand-changed", "Hand changed", lambda entry: entry.data.replaced),
    )

    def check(self) -> None:
        table, event, formats = self.table, self.event, self.formats
        locked = table.round_in_play(event.round)
        check_settlement(formats, self.game, terms_at(table, locked), table.shoe.sightings(), event)
        check_held(self.game, locked, event.replaced)
        check_reads(self.game, locked, event.reads, event.settlement)
        if event.late:
            check_note(event.late.note, "a note of the outage form")
            check_seat_amounts(formats, event.late.paid)
            require(
                {each.seat for each in event.late.paid} == {bet.seat for bet in locked.bets},
                Code.BAD_SEATS,
                "a late entry needs what was really paid for each seat that bet",
            )
            if (carry := event.late.carry) is not None:
                stakes = ", ".join(self.game.stakes) or "none"
                message = f"the carry needs an amount for each stake of the game: {stakes}"
                require(carry and carry.keys() == {*self.game.stakes}, Code.BAD_AMOUNT, message)
                for name, amount in carry.items():
                    check_amount(formats, amount, f"the carry left on {name}", 0)

    def approval(self) -> str | None:
        if not self.event.late:
            return None
        tray = tray_note(self.formats, self.tray_change(self.event))
        return f"the late entry of round {self.event.round}{tray}"

    def apply(self) -> None:
        table, number, settlement = self.table, self.event.round, self.event.settlement
        if table.open_round:
            self._add_to_tally(table.open_round)
        if (banker := settlement.banker_seat) is not None:
            player = table.players.get(banker, "").upper()
            table.turns = BankTurns(banker, table.rounds_banked(banker) + 1, banker, player)
        if settlement.pots:
            table.carry, table.carry_round = passed_on(settlement, self.event.rollover), number
            table.claimants = [result.seat for result in settlement.seats]
        if self.game.keeps_shoe:
            table.shoe.show_settlement(number, settlement)
        _end_round(table, self.game)

    def _add_to_tally(self, locked: ev.BetsLocked) -> None:
        tally, settlement = self.table.tally, self.event.settlement
        tally.rounds += 1
        tally.hands += len(settlement.seats)
        tally.fees += sum(bet.fee for bet in locked.bets)
        by_the_cards = tally.count(settlement, None)
        tally.late_mispays += self.tray_change(self.event) - by_the_cards

    @staticmethod
    def tray_change(event: ev.RoundSettled) -> int:
        """The tray gets whatever neither a seat nor the carry got."""
        return -sum(paid(event).values()) - carry_growth(event.settlement, event.rollover)

    def describe(self) -> Iterator[str]:
        if self.event.late:
            yield f"settled by hand: {self.event.late.note}"
            yield f"really {moves_in_words(self.formats, self.event.late.paid)}"
        if self.event.settlement.bank_as_set:
            yield f"the bank was set by hand as {self.event.settlement.bank}"
        if rollover := self.event.rollover:
            yield f"really left {carry_in_words(self.formats, rollover.passed_on)}"
        for result in self.event.settlement.seats:
            if not result.cards:
                yield f"seat {result.seat} surrendered {self.formats.money(result.bet)} unseen"
        yield from changes_in_words(self.event)
        yield from _first_entered(self.event.replaced)


@register
class Voiding(TableEventRules[ev.RoundVoided]):
    exceptions = (ExceptionKind("void", "Void"),)

    def may_write(self, role: str) -> bool:
        return role == (ev.Role.PIT_BOSS if self.event.absent else ev.Role.DEALER)

    def check_subject(self) -> None:
        if self.event.absent:
            absences.check_signers(self, [ev.Role.DEALER])
        else:
            super().check_subject()

    def check(self) -> None:
        event, locked = self.event, self.table.round_in_play(self.event.round)
        check_held(self.game, locked, event.cards + event.replaced)
        check_reads(self.game, locked, event.reads, None)
        if event.note or event.cause == "other":
            check_note(event.note, "a reason")

    def approval(self) -> str | None:
        return None if self.event.absent else f"the void of round {self.event.round}"

    def apply(self) -> None:
        table, event = self.table, self.event
        table.tally.voids += 1
        if event.absent:
            shift = self.casino.shift(table.shift or 0)
            absences.owe(self, shift, Matter("round", event.round, "void"), [ev.Role.DEALER])
            self.casino.save_shift(shift)
        table.shoe.show_void(self.game, event)
        _end_round(table, self.game)
        table.shoe.condemned = event.cause in _CAUSES_THAT_CONDEMN_THE_DECK

    def describe(self) -> Iterator[str]:
        yield from (
            VOID_CAUSES[self.event.cause],
            self.event.note,
            *_first_entered(self.event.replaced),
        )
        if self.event.absent:
            shift = self.casino.round(self.event.round).bets.data.shift
            yield from absences.absences_in_words(self, shift)


def _end_round(table: TableState, game: Game) -> None:
    if not game.keeps_shoe:
        table.shoe = Shoe()
    elif table.open_round:
        table.shoe.dealt += game.cards_needed(len(table.open_round.bets))
    table.open_round = None


def _first_entered(hands: Iterable[ev.HeldCards]) -> Iterator[str]:
    return (f"{holder_name(held.holder)} was first entered as {held.cards}" for held in hands)
