"""Tells a student's own code from what it imports."""

import sys
import sysconfig
from collections.abc import Mapping
from pathlib import Path
from typing import Any

_STANDARD_LIBRARY = sysconfig.get_path("stdlib")


def is_library(module_names: Mapping[str, Any]) -> bool:
    """Whether the module with these globals is Python's own or an installed one."""
    path = Path(module_names.get("__file__") or "")
    return path.is_relative_to(_STANDARD_LIBRARY) or bool({"site-packages", "dist-packages"} & {*path.parts})


def is_own_function(names: Mapping[str, Any], name: str) -> bool:
    """`from numpy import *` brings a `test`, and `from codecs import *` an `encode`."""
    if not callable(function := names.get(name)):
        return False
    modules = (getattr(module, "__dict__", {}) for module in list(sys.modules.values()))
    return not any(held is not names and held.get(name) is function and is_library(held) for held in modules)
