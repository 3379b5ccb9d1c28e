from importlib.resources import files


def override(folder, path, old, new):
    """Put an edited copy of a shipped file, such as games/bragge-5.toml, in a data folder."""
    text = (files("dealer_assist.config") / path).read_text(encoding="utf-8")
    assert old in text
    file = folder / path
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text.replace(old, new, 1), encoding="utf-8")
    return file


def leave_litter(root):
    """What macOS, Windows, a NAS and editors leave beside each file, and in each folder."""
    apple_double = b"\0\5\26\7\0\2\0\0Mac OS X\xff"
    paths = list(root.rglob("*"))
    for path in paths:
        for name in ("._{}", "{}~", ".{}.swp", "#{}#", "~${}", "{}.bak", "{}:Zone.Identifier"):
            path.with_name(name.format(path.name)).write_bytes(apple_double)
        path.with_name(f".#{path.name}").symlink_to("emacs@lock.1234")
    for folder in (root, *(path for path in paths if path.is_dir())):
        for name in (".DS_Store", "Thumbs.db", "desktop.ini"):
            (folder / name).write_bytes(apple_double)
        for name in ("__MACOSX", "@eaDir", ".Trashes", "$RECYCLE.BIN"):
            (folder / name).mkdir(exist_ok=True)
