"""Reading a TOML file into a typed record, with faults that name the file and the key."""

import re
import tomllib
from importlib.resources.abc import Traversable
from typing import Any

import msgspec

from dealer_assist.errors import Code, RefusalError, quoted


def read_toml(file: Traversable, record: Any) -> Any:
    """`record` is any type that msgspec converts to, unions included."""
    try:
        text = file.read_text(encoding="utf-8-sig")
        return msgspec.convert(tomllib.loads(text), record)
    except msgspec.ValidationError as error:
        fault = re.sub(r"^(.*) - at `\$\.(.*)`$", r"`\2`: \1", str(error))
    except tomllib.TOMLDecodeError as error:
        fault = str(error)
        if place := re.search(r"at line (\d+)", fault):
            fault += ": " + quoted(text.split("\n")[int(place[1]) - 1])
    except UnicodeDecodeError:
        fault = "not UTF-8 text; save it again as UTF-8"
    except (OSError, RecursionError) as error:
        fault = str(error)
    raise bad_file(file, fault)


def bad_file(file: Traversable, fault: str) -> RefusalError:
    return RefusalError(Code.BAD_FILE, f"{file}: {fault}")
