"""Reading a TOML file into a typed record, with faults that name the file and the key."""

import re
import tomllib
from importlib.resources.abc import Traversable
from typing import Any

import msgspec

from dealer_assist.errors import RefusalError


def read_toml(file: Traversable, record: Any) -> Any:
    """`record` is any type that msgspec converts to, unions included."""
    try:
        return msgspec.convert(tomllib.loads(file.read_text(encoding="utf-8-sig")), record)
    except msgspec.ValidationError as error:
        raise bad_file(file, re.sub(r"^(.*) - at `\$\.(.*)`$", r"`\2`: \1", str(error))) from None
    except UnicodeDecodeError:
        raise bad_file(file, "not UTF-8 text; save it again as UTF-8") from None
    except (OSError, tomllib.TOMLDecodeError, RecursionError) as error:
        raise bad_file(file, str(error)) from None


def bad_file(file: Traversable, fault: str) -> RefusalError:
    return RefusalError("bad-file", f"{file}: {fault}")
