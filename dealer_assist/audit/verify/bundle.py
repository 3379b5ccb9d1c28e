"""Verifying an exported bundle, with nothing but the auditor's own keys and checkpoints."""

from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Collection, Iterable, Iterator
from contextlib import closing, suppress
from itertools import islice
from pathlib import Path
from typing import BinaryIO

from dealer_assist.audit.verify.findings import Findings, Progress, no_progress
from dealer_assist.audit.verify.pictures import PictureCheck
from dealer_assist.audit.verify.replay import Replay
from dealer_assist.audit.verify.signatures import Signatures, Trust, is_signed
from dealer_assist.audit.verify.unchecked import could_not_check
from dealer_assist.errors import Code, RefusalError, require
from dealer_assist.floor.cameras.pictures import PictureStore
from dealer_assist.floor.entries import decode_entry
from dealer_assist.ledger.checkpoints import MAX_CHECKPOINT_BYTES, Checkpoint, parse_checkpoint
from dealer_assist.ledger.merkle import HASH_BYTES, Tree, leaf_hash
from dealer_assist.ledger.notes import base64
from dealer_assist.saved_files import unpacked_folder

ENTRIES_FILE, CHECKPOINT_FILE, LEAVES_FILE = "entries.jsonl", "checkpoint", "leaves.bin"
MAX_ENTRY_BYTES = 1_048_576
_ENTRIES_PER_PROGRESS_STEP = 200


@could_not_check()
def verify_bundle(folder: Path, trust: Trust, progress: Progress = no_progress) -> Findings:
    require(trust.keys, Code.BAD_KEY, "give the casino's verifier key with --key")
    folder = unpacked_folder(folder, "bundle", ENTRIES_FILE, CHECKPOINT_FILE)
    findings = Findings()
    signatures = Signatures(findings, trust.keys)
    store = PictureStore(folder)
    pictures = PictureCheck(store if store.folder.is_dir() else None)
    with (folder / ENTRIES_FILE).open("rb") as entries:
        _check_not_converted(folder / ENTRIES_FILE, entries.read(4096), b"}\r\n", b"}\r{")
        checkpoint = _read_checkpoint(findings, folder / CHECKPOINT_FILE, trust)
        roots = _replay(findings, signatures, pictures, entries, _sizes(trust.earlier), progress)
        roots |= _roots(entries, _sizes(signatures.handed_on))
        earlier = [*signatures.handed_on, *trust.earlier]
        root = roots.get(findings.entries, Tree().root())
        findings.root = base64(root)
        if checkpoint and (checkpoint.size, checkpoint.root) == (findings.entries, root):
            signatures.check(CHECKPOINT_FILE, checkpoint, root)
        elif checkpoint and signatures.check_signature(CHECKPOINT_FILE, checkpoint):
            if _only_blank_lines_were_added(entries, checkpoint):
                raise _saved_again(folder / ENTRIES_FILE, "added blank lines")
            _name_changed_entries(findings, entries, folder / LEAVES_FILE, checkpoint)
            _report_mismatch(findings, checkpoint)
    signatures.check_all(earlier, roots.get)
    signatures.finish(findings.entries)
    pictures.report(findings)
    if not trust.earlier and checkpoint and is_signed(checkpoint, trust.keys):
        findings.note(
            "No earlier checkpoint was given with --since, so a history rewritten and signed again "
            "by the key's holder would not show. Keep this bundle's checkpoint for next time."
        )
    return findings


def _saved_again(file: Path, change: str) -> RefusalError:
    message = f"{file} was saved again by an editor, which {change}; fetch the original"
    return RefusalError(Code.BAD_FILE, message)


def _check_not_converted(file: Path, start: bytes, *foreign_line_ends: bytes) -> None:
    if start.startswith((BOM_UTF8, BOM_UTF16_LE, BOM_UTF16_BE)):
        raise _saved_again(file, "changed its encoding")
    require(
        not any(line_end in start for line_end in foreign_line_ends),
        Code.BAD_FILE,
        f"the line ends of {file} were changed in transit (LF became CR LF or CR), so its bytes "
        "are not the signed ones; copy the bundle again in binary mode, or inside a ZIP file",
    )


def _read_checkpoint(findings: Findings, file: Path, trust: Trust) -> Checkpoint | None:
    with file.open("rb") as saved:
        data = saved.read(MAX_CHECKPOINT_BYTES)
    _check_not_converted(file, data, b"\r\n\r\n", b"\r\r")
    try:
        return parse_checkpoint(data.decode())
    except ValueError as error:
        tidied = b"\n".join(line.rstrip() for line in data.rstrip().split(b"\n")) + b"\n"
        with suppress(ValueError):
            if is_signed(parse_checkpoint(tidied.decode()), trust.keys):
                raise _saved_again(file, "changed its white space") from None
        findings.fault("bad-signature", None, f"{CHECKPOINT_FILE} is not a checkpoint: {error}")
        return None


def _lines(entries: BinaryIO) -> Iterator[tuple[int, bytes]]:
    """Each line's offset in the file, and its bytes without the line feed."""
    offset = entries.seek(0)
    while line := entries.readline(MAX_ENTRY_BYTES + 1):
        if len(line) > MAX_ENTRY_BYTES:
            message = (
                f"{ENTRIES_FILE} has a line of over {MAX_ENTRY_BYTES:,} bytes at byte {offset}"
            )
            raise RefusalError(Code.BAD_FILE, message)
        yield offset, line.removesuffix(b"\n")
        offset += len(line)


def _sizes(named: Iterable[tuple[str, Checkpoint]]) -> set[int]:
    return {checkpoint.size for _, checkpoint in named}


def _replay(
    findings: Findings,
    signatures: Signatures,
    pictures: PictureCheck,
    entries: BinaryIO,
    sizes: Collection[int],
    progress: Progress,
) -> dict[int, bytes]:
    """Replay and hash in one pass. Returns the tree's root at each of `sizes` and at the end."""

    def fetch(offset: int) -> bytes:
        resume = entries.tell()
        entries.seek(offset)
        line = entries.readline()
        entries.seek(resume)
        return line

    tree, roots, length = Tree(), {}, entries.seek(0, 2)
    with closing(Replay(findings, signatures, pictures, fetch)) as replay:
        for offset, body in _lines(entries):
            replay.feed(offset, body)
            tree.append(body)
            if tree.size in sizes:
                roots[tree.size] = tree.root()
            if tree.size % _ENTRIES_PER_PROGRESS_STEP == 0:
                progress(offset // 1000, length // 1000)
        replay.finish()
    progress(length // 1000, length // 1000)
    return roots | {tree.size: tree.root()} if tree.size else {}


def _roots(entries: BinaryIO, sizes: Collection[int]) -> dict[int, bytes]:
    """The roots for checkpoints that the replay found only after it had passed their size."""
    tree, roots = Tree(), {}
    for _, body in _lines(entries):
        if tree.size >= max(sizes, default=0):
            break
        tree.append(body)
        if tree.size in sizes:
            roots[tree.size] = tree.root()
    return roots


def _only_blank_lines_were_added(entries: BinaryIO, checkpoint: Checkpoint) -> bool:
    added = {body.strip() for _, body in islice(_lines(entries), checkpoint.size, None)}
    return added == {b""} and checkpoint.root in _roots(entries, [checkpoint.size]).values()


def _name_changed_entries(
    findings: Findings, entries: BinaryIO, file: Path, checkpoint: Checkpoint
) -> None:
    """Find changed entries by the unsigned list of leaf hashes, if it gives the signed root."""
    with suppress(OSError), file.open("rb") as leaves:
        tree = Tree()
        while leaf := leaves.read(HASH_BYTES):
            tree.append_leaf(leaf)
        if (tree.size, tree.root()) != (checkpoint.size, checkpoint.root):
            return

        def is_signed_at(index: int, body: bytes) -> bool:
            leaves.seek(HASH_BYTES * min(max(index, 0), tree.size))
            return leaves.read(HASH_BYTES) == leaf_hash(body)

        for position, (_, body) in enumerate(_lines(entries)):
            if not is_signed_at(position, body):
                # An entry that is merely out of place has been reported as that.
                with suppress(ValueError, RecursionError):
                    if not is_signed_at(index := decode_entry(body).index, body):
                        message = f"line {position + 1} is not an entry that was signed"
                        findings.fault("changed", index, message)


def _report_mismatch(findings: Findings, checkpoint: Checkpoint) -> None:
    count, signed = findings.entries, f"{CHECKPOINT_FILE} signs {checkpoint.size} entries"
    if count == checkpoint.size:
        findings.fault("wrong-root", None, f"{signed}, and they are not these: the root differs")
        return
    # With nothing out of order before it, the difference lies at the tail.
    first = min(count, checkpoint.size)
    in_order = not any(fault.code in ("missing", "out-of-place") for fault in findings.faults)
    code = "cut" if count < checkpoint.size else "unsigned"
    findings.fault(code, first if in_order else None, f"{signed}, and the bundle holds {count}")
