"""The parts of a casino's data folder, and which of them a backup carries."""

PARTS: dict[str, bool] = {}
"""Each part's name or glob, and whether it is backed up and restored."""


def _part(name: str, *, backed_up: bool) -> str:
    PARTS[name] = backed_up
    return name


DATABASE_FILE = _part("casino.sqlite3", backed_up=True)
SETTINGS_FILE = _part("casino.toml", backed_up=True)
GAMES_FOLDER = _part("games", backed_up=True)
HOUSE_WAYS_FOLDER = _part("house_ways", backed_up=True)
POINTS_CARDS_FOLDER = _part("points_cards", backed_up=True)
GAME_MATH_FOLDER = _part("game-math", backed_up=True)
READER_FOLDER = _part("reader", backed_up=True)
"""What the card reader was taught."""

DATABASE_LOG_FILES = _part(f"{DATABASE_FILE}-*", backed_up=False)
"""SQLite's own files. A backup's database already holds all that they do."""
URL_FILE = _part("database.url", backed_up=False)
"""It may hold a password."""
SECRET_FILE = _part("cookie.key", backed_up=False)
"""A restore makes a new one, which signs everybody out."""
SIGNING_KEY_FILES = _part("signing-*.key", backed_up=False)
"""A copy of a key could sign a second history."""
CHECKPOINTS_FOLDER = _part("checkpoints", backed_up=False)
"""A backup has a checkpoint of its own."""
VERDICT_FILE = _part("verdict.json", backed_up=False)
"""What the last verification found, which is true of this database only."""
LAST_BACKUP_FILE = _part("last-backup", backed_up=False)
"""When the last sound backup was made."""
PICTURES_FOLDER = _part("pictures", backed_up=False)
"""The camera's evidence expires, and a backup would keep it for longer."""
LESSON_FOLDER = _part("lesson", backed_up=False)
"""Pictures of a deck, kept only until their teaching is adopted or discarded."""
REPLACED_FOLDERS = _part("replaced-*", backed_up=False)
"""The databases that restores have set aside."""
UNFINISHED = _part(".unfinished-*", backed_up=False)
"""Whatever is still being written, in this folder or any other."""
