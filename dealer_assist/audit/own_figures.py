"""Carrying in an export the theoretical edges that a casino computed for rules of its own."""

from pathlib import Path

import msgspec

from dealer_assist.data_folder import GAME_MATH_FOLDER
from dealer_assist.errors import Code, require
from dealer_assist.floor.casino import Casino
from dealer_assist.floor.repository import Repository
from dealer_assist.ledger.checkpoints import Checkpoint
from dealer_assist.ledger.notes import VerifierKey, base64, parse_note
from dealer_assist.odds.published import Figure, figures_for
from dealer_assist.saved_files import bad_file, path_in, read_text

FIGURES_FILE = "game-math.note"


def write_own_figures(casino: Casino, repo: Repository, signed: Checkpoint, bundle: Path) -> None:
    lines = [
        f"{figure.to_json()}\n"
        for adoption in repo.adoptions()
        for pairing, figure in figures_for(adoption.data.rules, casino.folder).items()
        if pairing not in figures_for(adoption.data.rules)
    ]
    if lines:
        note = casino.signer.key_for(repo.connection).sign(_heading(signed) + "".join(lines))
        (bundle / FIGURES_FILE).write_bytes(str(note).encode())


def unpack_own_figures(
    bundle: Path, key: VerifierKey, signed: Checkpoint, data_folder: Path
) -> list[str]:
    """Save them where a casino keeps them. Returns the ids of their games."""
    if not (file := path_in(bundle, FIGURES_FILE)).exists():
        return []
    try:
        note = parse_note(read_text(file))
    except ValueError as error:
        raise bad_file(file, f"not a signed note: {error}") from None
    is_signed = key.signed(note) and note.text.startswith(_heading(signed))
    require(is_signed, Code.BAD_FILE, f"{file} is not as it was signed for this export")
    figures = [msgspec.json.decode(line, type=Figure) for line in note.text.splitlines()[1:]]
    for number, figure in enumerate(figures):
        # The casino chose the figure's own names, so none of them goes into a path.
        folder = data_folder / GAME_MATH_FOLDER
        folder.mkdir(exist_ok=True)
        (folder / f"{number}.json").write_text(figure.to_json(), encoding="utf-8")
    return sorted({figure.game for figure in figures})


def _heading(signed: Checkpoint) -> str:
    return f"Game math of {signed.origin} at {base64(signed.root)}\n"
