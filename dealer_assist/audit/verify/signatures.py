"""The chain of origins, and the checkpoints that the ledger must extend."""

from array import array
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from dealer_assist.audit.verify.findings import Findings
from dealer_assist.errors import Code, RefusalError, require
from dealer_assist.floor.entries import Entry
from dealer_assist.floor.events import OriginStarted
from dealer_assist.ledger.checkpoints import Checkpoint, parse_checkpoint, read_checkpoint
from dealer_assist.ledger.notes import VerifierKey, parse_key, parse_keys


class Trust(NamedTuple):
    """The keys and checkpoints that the auditor already trusts."""

    keys: Sequence[VerifierKey] = ()
    earlier: Sequence[tuple[str, Checkpoint]] = ()
    """Checkpoints kept from before, each with the name of its file."""


def read_trust(keys: Sequence[str], earlier: Sequence[Path]) -> Trust:
    trusted, saved = [key for typed in keys for key in parse_keys(typed)], []
    for file in earlier:
        try:
            checkpoint = read_checkpoint(file)
        except UnicodeDecodeError:
            message = f"{file} is not UTF-8 text; save it again as UTF-8"
            raise RefusalError(Code.BAD_FILE, message) from None
        except ValueError as error:
            raise RefusalError(Code.BAD_FILE, f"{file} is not a checkpoint: {error}") from None
        require(
            not trusted or is_signed(checkpoint, trusted),
            Code.BAD_FILE,
            f"{file} proves nothing: {why_unsigned(checkpoint, trusted)}",
        )
        saved.append((str(file), checkpoint))
    return Trust(trusted, saved)


def is_signed(checkpoint: Checkpoint, keys: Sequence[VerifierKey]) -> bool:
    return any(key.name == checkpoint.origin and key.signed(checkpoint.note) for key in keys)


def why_unsigned(checkpoint: Checkpoint, keys: Sequence[VerifierKey]) -> str:
    if any(key.name == checkpoint.origin for key in keys):
        return f"it was changed, or signed with another key than that of {checkpoint.origin}"
    return f"there is no key for its origin, {checkpoint.origin}"


class Signatures:
    """Checks signatures. Give it every origin, then the checkpoints, then call `finish`."""

    def __init__(self, findings: Findings, keys: Sequence[VerifierKey]) -> None:
        """With no keys, the keys that the ledger names are trusted."""
        self._findings, self._trusts_ledger, self.keys = findings, not keys, list(keys)
        self._starts: list[tuple[int, str]] = []
        self.handed_on: list[tuple[str, Checkpoint]] = []
        """Each replaced origin's last checkpoint, as quoted in the next origin's entry."""
        self._lost: dict[str, tuple[int, int]] = {}
        self._matched_sizes = array("q")
        self._shortest_broken: dict[str, Checkpoint] = {}
        self._broken: Counter[str] = Counter()

    def take_origin(self, entry: Entry[OriginStarted]) -> None:
        try:
            self._check_origin(entry)
        except (RefusalError, ValueError) as error:
            self._findings.fault("bad-origin", entry.index, f"it starts an origin, but {error}")
        self._starts.append((entry.index, entry.data.origin))

    def check(self, source: str, checkpoint: Checkpoint, root: bytes | None) -> None:
        """`root` is the tree's root at the checkpoint's size. None means a shorter ledger."""
        if not self.check_signature(source, checkpoint):
            return
        if root != checkpoint.root:
            shortest = self._shortest_broken.setdefault(source, checkpoint)
            self._shortest_broken[source] = min(shortest, checkpoint, key=lambda each: each.size)
            self._broken[source] += 1
            return
        self._findings.checkpoints += 1
        self._matched_sizes.append(checkpoint.size)
        in_force = [origin for index, origin in self._starts if index < checkpoint.size][-1:]
        if in_force != [checkpoint.origin]:
            message = (
                f"{source}: {checkpoint.origin} had no right to sign {checkpoint.size} entries"
            )
            self._findings.fault("bad-origin", None, message)

    def check_all(
        self, named: Sequence[tuple[str, Checkpoint]], root_at: Callable[[int], bytes | None]
    ) -> None:
        for source, checkpoint in named:
            self.check(source, checkpoint, root_at(checkpoint.size))

    def check_signature(self, source: str, checkpoint: Checkpoint) -> bool:
        if not (signed := is_signed(checkpoint, self.keys)):
            why = why_unsigned(checkpoint, self.keys)
            message = f"{source}: the checkpoint of {checkpoint.size} entries is not valid: {why}"
            self._findings.fault("bad-signature", None, message)
        return signed

    def gap_over(self, checkpoint: Checkpoint) -> int | None:
        """The index of the entry that records this checkpoint as lost, if any."""
        size, entry = self._lost.get(checkpoint.origin, (0, None))
        return entry if checkpoint.size <= size else None

    def finish(self, size: int) -> None:
        covered = max(self._matched_sizes, default=0)
        if self._findings.sound and not self._broken and covered < size:
            self._findings.note(f"No checkpoint yet covers entry {covered} or later.")
        for name in sorted({key.name for key in self.keys} - {name for _, name in self._starts}):
            self._findings.note(
                f"A key was given for {name}, and the ledger has no such origin: "
                "it is older than that key, or another ledger."
            )
        for source, checkpoint in self._shortest_broken.items():
            held = max((each for each in self._matched_sizes if each < checkpoint.size), default=0)
            message = f"{source}: {checkpoint.size} entries were signed, "
            entry: int | None
            if checkpoint.size > size:
                code, entry = "cut", size
                message += f"and the ledger has {size}: its tail was cut or an old backup put back"
            else:
                code, entry = "rewritten", held if held == checkpoint.size - 1 else None
                between = f"somewhere from entry {held} to entry {checkpoint.size - 1}"
                message += (
                    f"and the ledger departs from them {between if entry is None else 'here'}: "
                    "its history was rewritten, or went on from an old backup"
                )
            if more := self._broken[source] - 1:
                message += f" ({more} more checkpoints there disagree)"
            if (gap := self.gap_over(checkpoint)) is not None:
                message += f"; entry {gap} admits the loss"
            self._findings.fault(code, entry, message)

    def _check_origin(self, entry: Entry[OriginStarted]) -> None:
        event, known = entry.data, [origin for _, origin in self._starts]
        key = parse_key(event.key)
        require(key.name == event.origin, Code.BAD_ORIGIN, "its key is another origin's")
        require(event.origin not in known, Code.BAD_ORIGIN, "the name has been used before")
        if self._trusts_ledger:
            self.keys.append(key)
        elif key not in self.keys:
            message = (
                f"no key given is that of the origin {event.origin}; "
                "each origin needs its own --key, from a source that you trust"
            )
            self._findings.fault("foreign-key", entry.index, message)
        kept = 0
        if event.previous is not None:
            previous = parse_checkpoint(event.previous)
            follows = [previous.origin] == known[-1:] and previous.size <= entry.index
            require(follows, Code.BAD_ORIGIN, "its checkpoint is not of the origin before")
            if any(known_key.name == previous.origin for known_key in self.keys):
                self.handed_on.append((f"entry {entry.index}", previous))
            kept = previous.size
        lost = [parse_checkpoint(text) for text in event.lost]
        for checkpoint in lost:
            gap = (checkpoint.size, entry.index)
            self._lost[checkpoint.origin] = max(gap, self._lost.get(checkpoint.origin, gap))
        why = f"{entry.actor} gave the reason: {event.reason}"
        if lost:
            self._findings.note(
                f"GAP at entry {entry.index}: {max(each.size for each in lost)} entries had been "
                f"signed, and only the first {kept} are proved to survive. {why}"
            )
        elif known:
            self._findings.note(
                f"The key was replaced at entry {entry.index}; the old one last signed {kept} "
                f"entries. {why}"
            )
