"""Every entry, in order, through the controls that admitted it and the rules that settled it."""

import sqlite3
from collections.abc import Callable
from datetime import date
from typing import cast

from dealer_assist.audit.verify.findings import Findings, OpenRound
from dealer_assist.audit.verify.resettle import check_correction, check_house_way, check_settlement
from dealer_assist.audit.verify.signatures import Signatures
from dealer_assist.audit.verify.standing import ReplayedCasino
from dealer_assist.errors import RefusalError, quoted
from dealer_assist.floor.model import events as ev
from dealer_assist.floor.model.checks import require
from dealer_assist.floor.model.controls import admit
from dealer_assist.floor.model.correction import Amendment
from dealer_assist.floor.model.entries import Entry, decode_entry, encode_entry, is_timestamp
from dealer_assist.floor.model.settlement import terms_at
from dealer_assist.floor.model.standing import adopted_game, known_table

AnyEntry = Entry[ev.Event]


class Replay:
    """Feed it each entry with its place: any number by which `fetch` finds the bytes again."""

    def __init__(
        self, findings: Findings, signatures: Signatures, fetch: Callable[[int], bytes]
    ) -> None:
        self._findings, self._signatures, self._fetch = findings, signatures, fetch
        self._casino = ReplayedCasino()
        self._count, self._last_index, self._last_time = 0, -1, ""
        self._opened_by: dict[int, int] = {}
        self._shifts_in_doubt: set[int | None] = set()
        self._broken_rules: set[str] = set()
        # A correction may name any earlier round. The nameless database spills to a temporary
        # file, so remembering where each one lies takes no more memory as the rounds go on.
        self._places = sqlite3.connect("")
        self._places.execute(
            "CREATE TABLE places (round, place, PRIMARY KEY (round, place)) WITHOUT ROWID"
        )

    def feed(self, place: int, body: bytes) -> AnyEntry | None:
        """Returns the entry, if the bytes are one."""
        position, self._count = self._count, self._count + 1
        try:
            entry = decode_entry(body)
        except (ValueError, RecursionError) as error:
            self._last_index += 1
            self._lose_track("unreadable", self._last_index, f"this is not an entry ({error})")
            return None
        index = self._locate(entry, position)
        if encode_entry(entry) != body:
            self._findings.fault("not-canonical", index, "its bytes are not canonical JSON")
        passed = True
        for check in (self._check_time, self._check_controls, self._check_content):
            try:
                check(entry)
            except Exception as error:
                self._findings.blame(index, error)
                passed = False
        if not passed and isinstance(entry.data, ev.TableEvent):
            table = self._casino.table(entry.data.table)
            self._shifts_in_doubt.add(table.shift if table else None)
        # A faulty entry still counts, since the casino went on from it.
        try:
            self._remember(place, entry)
            self._casino.take(entry)
        except Exception as error:
            if passed:
                self._findings.blame(index, error)
        return entry

    def finish(self) -> None:
        self._findings.entries = self._count
        self._findings.open_rounds = [
            OpenRound(table.open_round.round, table.id, self._opened_by[table.id])
            for table in self._casino.tables()
            if table.open_round
        ]
        if not self._count:
            self._findings.fault("missing", 0, "the ledger is empty")

    def close(self) -> None:
        self._places.close()

    def _locate(self, entry: AnyEntry, position: int) -> int:
        """The index to blame. One entry out of place does not put the rest out of place."""
        due, self._last_index = self._last_index + 1, entry.index
        if entry.index not in (due, position):
            if entry.index > due:
                message = f"entry {due} is missing or out of place: entry {entry.index} stands here"
                self._lose_track("missing", due, message)
            else:
                message = f"entry {entry.index} is repeated or out of place: it follows {due - 1}"
                self._lose_track("out-of-place", entry.index, message)
        return entry.index

    def _lose_track(self, code: str, index: int, message: str) -> None:
        self._findings.fault(code, index, message)
        self._shifts_in_doubt.update(table.shift for table in self._casino.tables())

    def _check_time(self, entry: AnyEntry) -> None:
        if not is_timestamp(entry.time):
            raise RefusalError("bad-time", f"{quoted(entry.time)} is not a time")
        before, self._last_time = self._last_time, entry.time
        if isinstance(entry.data, ev.ClockSteppedBack):
            stepped = entry.data.previous_time == before > entry.time
            require(stepped, "bad-time", "it misstates the step of the clock")
        elif entry.time < before:
            message = f"its time, {entry.time}, is before the last entry's, with no step recorded"
            raise RefusalError("bad-time", message)

    def _check_controls(self, entry: AnyEntry) -> None:
        event = entry.data
        if (entry.index == 0) != isinstance(event, ev.CasinoFounded):
            raise RefusalError("conflict", "entry 0, and no other, founds the casino")
        try:
            approver = admit(self._casino, entry.actor, entry.approver, event)
        except RefusalError as refusal:
            # A shift's totals cannot agree once one of its entries has been found wrong.
            in_doubt = isinstance(event, ev.ShiftSignedOff) and event.shift in self._shifts_in_doubt
            if in_doubt and refusal.code == "conflict":
                return
            message = f"{entry.type} should have been refused: {refusal.message}"
            raise RefusalError(refusal.code, message) from None
        require(approver == entry.approver, "bad-approver", "it names an approver and needs none")

    def _check_content(self, entry: AnyEntry) -> None:
        """What the use cases work out, and the controls therefore take on trust."""
        casino = self._casino
        match event := entry.data:
            case ev.BetsLocked():
                pass
            case ev.RoundSettled():
                self._check_settlement(event)
            case ev.RoundCorrected():
                settled, earlier = self._settled_at(event.table, event.round)
                game = adopted_game(casino, settled.data.settlement.rules)
                table = known_table(casino, event.table)
                check_correction(casino.formats, table, game, settled, earlier, event)
            case ev.ChipsAdjusted():
                self._settled_at(event.table, event.round)
            case ev.ShiftOpened():
                opened = casino.formats.local(entry.time).date()
                days = (opened - date.fromisoformat(event.gaming_day)).days
                message = f"a shift opened on {opened} is put in the day {event.gaming_day}"
                require(days in (0, 1), "bad-time", message)
            case ev.RulesAdopted():
                require(not casino.game(event.digest), "conflict", "the rules were adopted before")
                self._broken_rules.add(event.digest)
                check_house_way(event.rules)
                self._broken_rules.remove(event.digest)

    def _check_settlement(self, event: ev.RoundSettled) -> None:
        table = self._casino.table(event.table)
        # Without its bets or its rules the round cannot be settled; the controls have said so.
        if not (table and (locked := table.open_round) and locked.round == event.round):
            return
        game = self._casino.game(table.settings.rules)
        if game and table.settings.rules not in self._broken_rules:
            terms = terms_at(table, locked)
            check_settlement(self._casino.formats, game, terms, table.sightings(), event)

    def _settled_at(
        self, table: int, number: int
    ) -> tuple[Entry[ev.RoundSettled], list[Amendment]]:
        rows = self._places.execute(
            "SELECT place FROM places WHERE round = ? ORDER BY place", (number,)
        )
        story = [decode_entry(self._fetch(place)) for (place,) in rows]
        first = story[0].data if story else None
        if not isinstance(first, ev.RoundSettled) or first.table != table:
            raise RefusalError("not-found", f"round {number} was not settled at table {table}")
        later = [each.data for each in story if isinstance(each.data, Amendment)]
        return cast(Entry[ev.RoundSettled], story[0]), later

    def _remember(self, place: int, entry: AnyEntry) -> None:
        self._findings.count(entry.data)
        match event := entry.data:
            case ev.BetsLocked():
                self._opened_by[event.table] = entry.index
            case ev.RoundSettled() | ev.RoundCorrected() | ev.ChipsAdjusted():
                self._places.execute("INSERT INTO places VALUES (?, ?)", (event.round, place))
            case ev.OriginStarted():
                self._signatures.take_origin(cast(Entry[ev.OriginStarted], entry))
            case ev.CasinoFounded() if entry.index == 0:
                self._findings.name_casino(event)
