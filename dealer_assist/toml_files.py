"""Reading a TOML file into a typed record, with faults that name the file and the key."""

import re
import tomllib
from collections.abc import Callable
from functools import lru_cache
from importlib.resources.abc import Traversable
from typing import Any

import msgspec

from dealer_assist.errors import quoted
from dealer_assist.saved_files import bad_file, read_text

# The house ways are long, and are read whenever a table is listed or saved.
_parse = lru_cache(maxsize=32)(tomllib.loads)

# What a word processor or a web page puts in a line, and the eye does not catch.
_HIDDEN_CAUSES = {
    "[“”„‘’]": 'it has curly quotes; type straight ones (")',
    "[\u00a0\u200b\u202f\ufeff]": "it has an invisible character; type the line again",
    r"^\{\\rtf": "the file is rich text; save it as plain text",
    "\0": "the file is not UTF-8 text; save it again as UTF-8",
}


def read_toml(file: Traversable, record: Any, read_float: Callable[[str], float] = float) -> Any:
    """`record` is any type that msgspec converts to, unions included."""
    text = read_text(file)
    try:
        return msgspec.convert(_parse(text, parse_float=read_float), record)
    except msgspec.ValidationError as error:
        fault = re.sub(r"^(.*) - at `\$\.(.*)`$", r"`\2`: \1", str(error))
        if re.search("Expected `(int|float|bool)`, got `str`", fault):
            fault += "; write it without quotes"
    except (ValueError, RecursionError) as error:
        fault = str(error)
        if place := re.search(r"at line (\d+)", fault):
            line = text.split("\n")[int(place[1]) - 1]
            causes = [cause for sign, cause in _HIDDEN_CAUSES.items() if re.search(sign, line)]
            fault = ": ".join([fault, quoted(line), *causes[:1]])
    raise bad_file(file, fault)
