"""The packages that only some features need."""

from importlib import import_module
from typing import Any

_PACKAGES = {"PIL": "pillow"}


def need(module: str) -> Any:
    """Import `module`, or say how to install it."""
    try:
        return import_module(module)
    except ModuleNotFoundError as error:
        top = module.partition(".")[0]
        package = _PACKAGES.get(top, top)
        message = f"this needs {package}; install it with: pip install {package}"
        raise ModuleNotFoundError(message, name=top) from error
