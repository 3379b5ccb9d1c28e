"""The rules of a round before its showdown: its bets, and every player having set."""

from collections.abc import Iterator

from dealer_assist.errors import Code, require
from dealer_assist.floor import events as ev
from dealer_assist.floor.amendments import AMENDED, amendment_in_words, check_amendment
from dealer_assist.floor.event_rules import ExceptionKind, TableEventRules, register, was_approved
from dealer_assist.floor.formats import Formats
from dealer_assist.floor.rounds.bets import check_bets, outside_limits
from dealer_assist.floor.rounds.card_entry import check_held
from dealer_assist.floor.tables.state import TableState
from dealer_assist.rules.shoe import holder_name


@register
class Betting(TableEventRules[ev.BetsLocked]):
    exceptions = (ExceptionKind("bet-outside-limits", "Bet outside limits", was_approved),)

    def check(self) -> None:
        table, event = self.table, self.event
        table.check_between_rounds()
        table.check_deck_is_sound()
        require(
            (event.round, event.shift, event.rules)
            == (self.casino.counters.last_round + 1, table.shift, table.settings.rules),
            Code.CONFLICT,
            "the round's number, shift or rules are not the table's",
        )
        check_bets(self.formats, table, self.game, event.wagers, table.bank_turn(self.game))

    def approval(self) -> str | None:
        bets = {bet.seat: bet.amount for bet in self.event.bets}
        return outside_limits(self.formats, self.table, self.game, bets)

    def apply(self) -> None:
        self.casino.advance(last_round=self.event.round)
        self.table.all_set = False
        _place(self.table, self.event)

    def describe(self) -> Iterator[str]:
        yield _wagers_in_words(self.formats, self.event.wagers)


@register
class BetsAmendment(TableEventRules[ev.BetsAmended]):
    exceptions = AMENDED

    def check(self) -> None:
        table, event = self.table, self.event
        locked = table.round_in_play(event.round)
        check_amendment(event, locked.wagers)
        # Locking gave the turn to the banker first named, so a pit boss judges any other.
        check_bets(self.formats, table, self.game, event.now, turn=None)
        check_held(self.game, locked, event.cards)

    def approval(self) -> str | None:
        table, event = self.table, self.event
        changed = {bet.seat: bet.amount for bet in event.now.bets if bet not in event.was.bets}
        exposed = not self.game.keeps_shoe and table.shoe.burned
        matters = (
            "a change of bets once cards are known"
            if table.all_set or event.cards or exposed
            else None,
            "a change of banker" if _banker_seat(event.now) != _banker_seat(event.was) else None,
            outside_limits(self.formats, table, self.game, changed),
        )
        return ", and ".join(filter(None, matters)) or None

    def apply(self) -> None:
        _place(self.table, self.event.applied_to(self.table.round_in_play(self.event.round)))

    def describe(self) -> Iterator[str]:
        event = self.event
        same = {*event.was.bets, event.was.banker} & {*event.now.bets, event.now.banker}

        def changed(wagers: ev.Wagers) -> str:
            bets = tuple(bet for bet in wagers.bets if bet not in same)
            banker = None if wagers.banker in same else wagers.banker
            return _wagers_in_words(self.formats, ev.Wagers(bets, banker)) or "no bet"

        yield from amendment_in_words(event, "the bets", changed)
        known = ", ".join(f"{holder_name(held.holder)} ({held.cards})" for held in event.cards)
        yield known and f"cards known: {known}"


@register
class AllSet(TableEventRules[ev.PlayersSet]):
    # It travels with the cards, which a halted casino still keeps.
    allowed_in_a_halt = True
    outdates_requests = False

    def check(self) -> None:
        self.table.round_in_play(self.event.round)
        require(not self.table.all_set, Code.CONFLICT, "every player has already set")

    def apply(self) -> None:
        self.table.all_set = True


def _place(table: TableState, locked: ev.BetsLocked) -> None:
    table.open_round = table.last_bets = locked
    for bet in locked.bets:
        table.players[bet.seat] = bet.player
    if locked.banker:
        table.players[locked.banker.seat] = locked.banker.player
        table.turns.offered_to = locked.banker.seat


def _banker_seat(wagers: ev.Wagers) -> int | None:
    return wagers.banker.seat if wagers.banker else None


def _wagers_in_words(formats: Formats, wagers: ev.Wagers) -> str:
    words = [f"seat {bet.seat} bet {formats.money(bet.amount)}" for bet in wagers.bets]
    if banker := wagers.banker:
        words.append(f"seat {banker.seat} banked with {formats.money(banker.cover)}")
    return ", ".join(words)
