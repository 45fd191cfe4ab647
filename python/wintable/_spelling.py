"""Python's values as the text that a family's flags take. What could mean two things is refused."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Set
from numbers import Rational, Real
from typing import Any

from wintable._players import is_bool, natural

# The command has no range that counts down, so such a one is written out.
_LONGEST_DESCENT = 1_000_000


def spell(keyword: str, placeholder: str, value: Any) -> list[str] | None:
    """The texts for a flag whose help shows this `placeholder`. None if the flag is left out."""
    if value is None:
        return None
    if not placeholder:
        if not is_bool(value):
            raise TypeError(f"{keyword} is True or False, not {type(value).__name__}")
        return [] if value else None
    if placeholder == "LIST":
        return _chances(keyword, value)
    if isinstance(value, str):
        return [value]
    if placeholder == "RANGE/...":
        return [_ranges(keyword, value)]
    if placeholder.startswith("RANGE"):
        return [_range(keyword, value)]
    if placeholder == "EDGES":
        return [",".join(_edge(keyword, edge) for edge in _items(keyword, "a list of pairs", value))]
    # One letter, as in N, stands for a number.
    if len(placeholder) > 1:
        raise TypeError(f"{keyword} is a string, not {type(value).__name__}")
    return [str(natural(keyword, value))]


def _is_many(value: Any) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str) and getattr(value, "ndim", 1) > 0


def _items(keyword: str, wanted: str, value: Any) -> list[Any]:
    """Those of a list or the like, and not the keys, headings, nodes or bytes of something else."""
    # networkx's view of a graph's edges is a set and a mapping at once.
    has_keys = isinstance(value, Mapping) and not isinstance(value, Set)
    is_other = isinstance(value, bytes | bytearray) or hasattr(value, "columns") or hasattr(value, "edges")
    if has_keys or is_other or not _is_many(value):
        raise TypeError(f"{keyword} is {wanted}, not {type(value).__name__}")
    return list(value)


def _numbers(keyword: str, wanted: str, value: Any) -> list[Any]:
    """At least one. A set has no order of its own, and the graphs need one."""
    items = _items(keyword, wanted, value)
    if not items:
        raise ValueError(f"{keyword} is empty")
    if isinstance(value, Set) and not all(isinstance(item, Real) for item in items):
        raise TypeError(f"{keyword} needs an order: give a list in place of the set")
    return sorted(items) if isinstance(value, Set) else items


def _range(keyword: str, value: Any) -> str:
    if isinstance(value, range) or not _is_many(value):
        return _stride(keyword, value)
    return ",".join(_stride(keyword, item) for item in _numbers(keyword, "a number, range or list", value))


def _stride(keyword: str, value: Any) -> str:
    if isinstance(value, str):
        return value
    if not isinstance(value, range):
        return str(natural(keyword, value))
    if not value:
        raise ValueError(f"{keyword} is empty: {value} stops before {value.stop}")
    first, last = natural(keyword, value[0]), natural(keyword, value[-1])
    if value.step > 0:
        return f"{first}..{last}" + (f":{value.step}" if value.step > 1 else "")
    if value[_LONGEST_DESCENT:]:
        raise ValueError(f"{keyword} counts down through more than {_LONGEST_DESCENT} numbers")
    return ",".join(map(str, value))


def _ranges(keyword: str, value: Any) -> str:
    """A RANGE for each leg or jump."""
    if isinstance(value, range):
        one = keyword.removesuffix("s")
        raise TypeError(
            f"{keyword} is a list: write [{value}] for one {one} that varies, "
            f"or list({value}) for a {one} of each size"
        )
    parts = _numbers(keyword, "a list of numbers and ranges", value) if _is_many(value) else [value]
    return "/".join(_range(keyword, part) for part in parts)


def _chances(keyword: str, value: Any) -> list[str]:
    if isinstance(value, str):
        return [part.strip() for part in value.split(",")]
    chances = _numbers(keyword, "a number or a list", value) if _is_many(value) else [value]
    for chance in chances:
        if is_bool(chance) or not isinstance(chance, Real):
            raise TypeError(f"{keyword} is a number from 0 to 1, not {type(chance).__name__}")
    # A seed's graphs depend on every digit, and `float` would add some to numpy's float32.
    return [str(float(chance) if isinstance(chance, Rational) else chance) for chance in chances]


def _edge(keyword: str, edge: Any) -> str:
    if isinstance(edge, str):
        return edge
    ends = [] if isinstance(edge, Set) else _items(f"an edge of {keyword}", "a pair such as (0, 1)", edge)
    if len(ends) != 2:
        raise ValueError(f"{keyword}: {edge!r} is no ordered pair such as (0, 1)")
    for end in ends:
        if isinstance(end, str) and not end.isalnum():
            raise ValueError(f"{keyword}: in {edge!r}, {end!r} is no vertex's number and no letter")
    place = f"{keyword}: each end of {edge!r}"
    return "-".join(end if isinstance(end, str) else str(natural(place, end)) for end in ends)
