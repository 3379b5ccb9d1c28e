"""Player references: reading one as it is typed or scanned, and putting one right afterwards."""

import re
import unicodedata
from collections.abc import Iterator

from dealer_assist.errors import Code, require
from dealer_assist.floor import events as ev
from dealer_assist.floor.amendments import amendment_in_words, check_amendment
from dealer_assist.floor.event_rules import ExceptionKind, ShiftEventRules, register

# A stripe reader puts a sentinel at each end, and a barcode reader may first name its symbology.
_SCANNED = re.compile(r"[%;]([^?]*)\?(?:\s*;\1\?)?|\][A-Za-z][0-9A-Za-z](.*)")


def read_reference(typed: str) -> str:
    """Spaces go only from between digits, so that a name is still refused."""
    text = unicodedata.normalize("NFKC", typed).strip().strip("\x02\x03")
    if scanned := _SCANNED.fullmatch(text):
        text = scanned[1] or scanned[2] or text
    return re.sub("(?<=[0-9]) +(?=[0-9])", "", text.strip())


def check_reference(player: str) -> None:
    require(
        re.fullmatch(r"[A-Za-z0-9._-]{0,32}", player),
        Code.BAD_TEXT,
        "a player reference is a card or account number, not a name: "
        "up to 32 letters, digits, dots, hyphens or underscores",
    )


@register
class AmendingAPlayer(ShiftEventRules[ev.PlayerAmended]):
    """No chips move, so the shift's sign-off stands."""

    authors = (ev.Role.PIT_BOSS,)
    exceptions = (ExceptionKind("player-reference", "Player reference"),)

    def check_subject(self) -> None:
        self.check_controls(2, "an amendment")

    def check(self) -> None:
        event = self.event
        check_reference(event.now)
        require(event.now == event.now.upper(), Code.BAD_TEXT, "a reference is kept in capitals")
        is_a_list = event.rounds and list(event.rounds) == sorted(set(event.rounds))
        require(is_a_list, Code.BAD_NUMBER, "each round is listed once, the earliest first")
        amended = {
            number: earlier.now
            for earlier in self.casino.player_amendments(self.shift.number)
            if earlier.seat == event.seat
            for number in earlier.rounds
        }
        for number in event.rounds:
            check_amendment(event, amended.get(number, self._as_dealt(number)))

    def _as_dealt(self, number: int) -> str:
        record, seat = self.casino.round(number), self.event.seat
        locked = record.bets.data
        is_settled = record.settled and locked.shift == self.event.shift
        require(is_settled, Code.CONFLICT, f"round {number} was not settled in this shift")
        players = {each.seat: each.player for each in (*locked.bets, locked.banker) if each}
        require(seat in players, Code.BAD_SEATS, f"seat {seat} was not in round {number}")
        return players[seat].upper()

    def apply(self) -> None:
        self.casino.save_player_amendment(self.event)

    def describe(self) -> Iterator[str]:
        seat, rounds = self.event.seat, self.event.rounds
        span = f"round {rounds[0]}"
        if len(rounds) > 1:
            span = f"{len(rounds)} rounds from {rounds[0]} to {rounds[-1]}"
        name = f"the player in seat {seat}, {span}"
        return amendment_in_words(self.event, name, lambda player: player or "no reference")
