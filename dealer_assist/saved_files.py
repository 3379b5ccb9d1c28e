"""Finding and reading files that people have saved, copied or unpacked.

What systems and editors leave behind is ignored. A file that was clearly meant to be read, but
has the wrong name, is refused: ignoring it would put other rules or settings in its place.
"""

import re
from collections.abc import Collection
from importlib.resources.abc import Traversable
from pathlib import Path

from dealer_assist.errors import Code, RefusalError

MAX_TEXT_CHARS = 1_000_000

_LITTER = re.compile(
    r"\..*|~\$.*|.*~|#.*#|.*:Zone\.Identifier|.*\.(bak|orig|swp|tmp)|Thumbs\.db|desktop\.ini|Icon\r"
    r"|__MACOSX|@eaDir|\$RECYCLE\.BIN|System Volume Information|lost\+found",
    re.IGNORECASE,
)
# What a download, a shared drive or an editor adds to a name. "Copy" is a person's spare.
_ADDED_TO_A_NAME = re.compile(
    r" ?\(.*\)| \d+(?=\.|$)|\.sync-conflict[^.]*|(\.\w+)(?=\1$)|\.(txt|rtf|docx?)$|^\.|\.icloud$"
)


def bad_file(file: Traversable, fault: str) -> RefusalError:
    return RefusalError(Code.BAD_FILE, f"{file}: {fault}")


def read_text(file: Traversable) -> str:
    # Opening a pipe would wait for ever.
    if not file.is_file():
        raise bad_file(file, "there is no such file")
    try:
        with file.open("r", encoding="utf-8-sig") as saved:
            text = saved.read(MAX_TEXT_CHARS + 1)
    except UnicodeDecodeError:
        raise bad_file(file, "not UTF-8 text; save it again as UTF-8") from None
    except OSError as error:
        raise bad_file(file, f"cannot be read: {error.strerror}") from None
    if len(text) > MAX_TEXT_CHARS:
        raise bad_file(file, f"longer than {MAX_TEXT_CHARS:,} characters")
    return text


def is_litter(name: str) -> bool:
    """Whether a system or an editor leaves files of this name beside people's own."""
    return bool(_LITTER.fullmatch(name))


def without_litter(folder: Path) -> list[Path]:
    return [path for path in _contents(folder) if not is_litter(path.name)]


def path_in(folder: Path, name: str) -> Path:
    """`folder / name`, which may be absent. Refuses anything beside it that was meant to be it."""
    wanted = folder / name
    for path in _contents(folder):
        if path == wanted or _meant_name(path.name) != _meant_name(name):
            continue
        # Where the file system ignores case, another spelling may be the file itself.
        if not (wanted.exists() and path.exists() and path.samefile(wanted)):
            raise _misnamed(path, name)
    return wanted


def files_in(folder: Path, suffix: str, stems: Collection[str] = ()) -> list[Path]:
    """The files of one kind, if the folder is there. Notes and subfolders are left alone.

    A file that has one of `stems` for its name has only lost its suffix.
    """
    found = []
    for path in _contents(folder):
        meant = _meant_name(path.name)
        if path.suffix == suffix and not is_litter(path.name):
            found.append(path)
        elif (meant.endswith(suffix) or meant in stems) and not path.is_dir():
            raise _misnamed(path, meant.removesuffix(suffix) + suffix)
    return found


def unpacked_folder(folder: Path, kind: str, *needed: str) -> Path:
    """The folder with the `needed` files. Unzipping often puts it alone inside another."""
    inside = without_litter(folder)
    if len(inside) == 1 and inside[0].is_dir():
        folder = inside[0]
    for name in needed:
        if not (folder / name).is_file():
            path_in(folder, name)
            raise RefusalError(Code.BAD_FILE, f"{folder} is not a {kind}: it has no {name}")
    return folder


def _contents(folder: Path) -> list[Path]:
    if not (folder.exists() or folder.is_symlink()):
        return []
    try:
        return sorted(folder.iterdir())
    except OSError as error:
        raise bad_file(folder, f"the folder cannot be read: {error.strerror}") from None


def _meant_name(name: str) -> str:
    """Empty for litter. iCloud's hidden placeholder stands for a real file."""
    if is_litter(name) and not name.endswith(".icloud"):
        return ""
    return re.sub("[ _]", "-", _ADDED_TO_A_NAME.sub("", name.strip().casefold()))


def _misnamed(path: Path, name: str) -> RefusalError:
    if path.suffix == ".icloud":
        return bad_file(path, f"iCloud has taken {name} off this machine; download it again")
    return bad_file(
        path, f"only the name {name} is read; rename it to that, or add .bak if it is a spare"
    )
