"""Students' values as text: whole if they are no larger than a right answer, whatever their container."""

from __future__ import annotations

import reprlib
from collections.abc import Mapping, MappingView, Sequence, Set
from contextlib import suppress
from itertools import islice
from typing import Any

from wintable.exercises._cases import Described

_MOST_ITEMS = 20
_MOST_CELLS = 10_000


def _opened(value: Any) -> tuple[str, Any]:
    """The contents of a container as a built-in one, and its type's name unless that is built in."""
    if type(value) in (list, tuple, dict, set) or isinstance(value, str | bytes | bytearray | range):
        return "", value
    name = type(value).__name__
    # A class of the student's may fail in any way, and then shows as itself.
    with suppress(Exception):
        if hasattr(value, "tolist") and getattr(value, "size", 0) <= _MOST_CELLS:
            items = value.tolist()
            return (name.removeprefix("nd") if isinstance(items, list) else ""), items
        if isinstance(value, Mapping):
            return name, dict(islice(value.items(), _MOST_ITEMS + 1))
        if isinstance(value, Sequence | Set | MappingView):
            return name, list(islice(value, _MOST_ITEMS + 1))  # type: ignore[arg-type]
    return "", value


class _Short(reprlib.Repr):
    def __init__(self) -> None:
        super().__init__()
        self.maxlist = self.maxtuple = self.maxdict = self.maxset = _MOST_ITEMS
        self.maxstring = self.maxlong = 160
        # Enough for a board as a table.
        self.maxother = 600
        self.maxlevel = 3

    def repr1(self, x: Any, level: int) -> str:
        name, contents = _opened(x)
        text = super().repr1(contents, level)
        return f"{name}({text})" if name else text

    def repr_int(self, x: int, level: int) -> str:
        # Python refuses to spell a number of thousands of digits.
        return (
            f"<an integer of {x.bit_length()} bits>" if x.bit_length() > 2000 else super().repr_int(x, level)
        )


_SHORT = _Short()


def _is_row(value: Any) -> bool:
    return type(_opened(value)[1]) in (list, tuple)


def shown(value: Any, margin: int) -> str:
    """A matrix gets a line for each row. Every line but the first starts at `margin`."""
    if isinstance(value, Described):
        return str(value)
    name, rows = _opened(value)
    if type(rows) in (list, tuple) and 1 < len(rows) <= _MOST_ITEMS and all(map(_is_row, rows)):
        left, right = "[]" if type(rows) is list else "()"
        left, right = (f"{name}({left}", f"{right})") if name else (left, right)
        text = (
            left + f",\n{'':{len(left)}}".join(_SHORT.repr1(row, _SHORT.maxlevel - 1) for row in rows) + right
        )
    else:
        text = _SHORT.repr(value)
    return text.replace("\n", f"\n{'':{margin}}")
