"""Writing a folder of files so that it appears whole or not at all."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from dealer_assist.errors import RefusalError


@contextmanager
def new_folder(target: Path) -> Iterator[Path]:
    """Yields a workshop whose files move into `target`, which must be absent or empty."""
    target.mkdir(parents=True, exist_ok=True)
    if any(target.iterdir()):
        raise RefusalError("conflict", f"{target} is not empty; name a new folder")
    with TemporaryDirectory(prefix="unfinished-", dir=target) as workshop:
        yield Path(workshop)
        for made in Path(workshop).iterdir():
            made.rename(target / made.name)
