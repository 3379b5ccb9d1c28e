"""Hebrew and Arabic for a PDF, which draws characters one by one from the left."""

import re

from arabic_reshaper import ArabicReshaper
from bidi.algorithm import get_display

_LETTERS = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
_LETTER = re.compile(f"[{_LETTERS}]")
# In "by NAME, 3 Oct", the number belongs to the English that follows it and not to the name.
_END_OF_NAME = re.compile(f"(?<=[{_LETTERS}])(?= ?[,:;·(][^A-Za-z{_LETTERS}]*[A-Za-z])")
_LEFT_TO_RIGHT_MARK = "\u200e"
# The font has no ligature for this word, and its letters join well without one.
_RESHAPER = ArabicReshaper({"delete_harakat": False, "ARABIC LIGATURE ALLAH": False})


def has_right_to_left(text: str) -> bool:
    return bool(_LETTER.search(text))


def joined(text: str) -> str:
    """Each Arabic letter in the form that it takes in its word."""
    return _RESHAPER.reshape(text) if has_right_to_left(text) else text


def in_drawing_order(lines: list[str]) -> list[str]:
    """The lines of one text, which runs from the right unless it has English in it."""
    text = " ".join(lines)
    if not has_right_to_left(text):
        return lines
    direction = "L" if re.search("[A-Za-z]", text) else "R"
    marked = (_END_OF_NAME.sub(_LEFT_TO_RIGHT_MARK, line) for line in lines)
    # The package's faster `get_display` does not mirror brackets.
    return [
        get_display(line, base_dir=direction).replace(_LEFT_TO_RIGHT_MARK, "") for line in marked
    ]
