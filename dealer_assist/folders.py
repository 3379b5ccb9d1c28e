"""Writing a folder of files so that it appears whole or not at all."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from dealer_assist.errors import Code, RefusalError


@contextmanager
def new_folder(target: Path) -> Iterator[Path]:
    """Yields a temporary folder whose files move into `target`, which must be absent or empty."""
    target.mkdir(parents=True, exist_ok=True)
    if any(target.iterdir()):
        raise RefusalError(Code.CONFLICT, f"{target} is not empty; name a new folder")
    with TemporaryDirectory(prefix="unfinished-", dir=target) as staging:
        yield Path(staging)
        for made in Path(staging).iterdir():
            made.rename(target / made.name)
