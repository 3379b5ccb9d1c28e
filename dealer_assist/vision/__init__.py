"""Reading cards from pictures. Its modules need the `camera` extra: ask here before importing."""

from functools import cache
from importlib.util import find_spec

from dealer_assist.errors import Code, require

HOW_TO_INSTALL = (
    "reading cards needs ONNX Runtime; in the project's folder, run: pip install '.[camera]'"
)


@cache
def is_installed() -> bool:
    return find_spec("onnxruntime") is not None


def check_installed() -> None:
    require(is_installed(), Code.MISSING_EXTRA, HOW_TO_INSTALL)
