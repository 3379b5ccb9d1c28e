"""The checkpoints on file, as a verification reads them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from dealer_assist.audit.verify.findings import Findings
from dealer_assist.audit.verify.unchecked import unchecked
from dealer_assist.ledger.checkpoints import Checkpoint, CheckpointFolder


class SavedCheckpoints:
    """Those that are in the folders now, to be read one at a time later."""

    def __init__(self, findings: Findings, folders: Sequence[Path]) -> None:
        self._findings, self._trouble = findings, ""
        self._newest: list[tuple[CheckpointFolder, str, Path]] = []
        for folder in map(CheckpointFolder, folders):
            with self._reading(folder.path):
                for origin in folder.origins():
                    with suppress(StopIteration):
                        self._newest.append((folder, origin, next(folder.files(origin))))

    def __iter__(self) -> Iterator[tuple[Path, Checkpoint]]:
        """Each checkpoint, with its folder."""
        for folder, origin, last in self._newest:
            with self._reading(folder.path):
                for file in (file for file in folder.files(origin) if file <= last):
                    try:
                        with self._reading(file):
                            yield folder.path, folder.read(file)
                    except ValueError as error:
                        message = f"{file} is not a checkpoint: {error}"
                        self._findings.fault("bad-signature", None, message)

    def check_all_were_read(self) -> None:
        """Called last, so that a share that is out of reach hides no fault elsewhere."""
        if self._trouble:
            raise unchecked(self._trouble)

    @contextmanager
    def _reading(self, path: Path) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self._trouble = f"{path} cannot be read: {error.strerror}"
