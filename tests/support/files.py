from importlib.resources import files


def override(folder, path, old, new):
    """Put an edited copy of a shipped file, such as games/bragge-5.toml, in a data folder."""
    text = (files("dealer_assist.config") / path).read_text(encoding="utf-8")
    assert old in text
    file = folder / path
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text.replace(old, new, 1), encoding="utf-8")
    return file
