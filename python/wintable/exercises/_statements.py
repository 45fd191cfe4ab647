"""Parses a student's code so that a syntax error costs only the statement at the top level that holds it."""

import ast
import re
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import takewhile

# Before a line that may start a statement of the top level.
_MARGIN = re.compile(r"^(?=[^\s#])(?!(?:else|elif|except|finally)\b)", re.MULTILINE)
# `%magic`, `!command`, either after `name =`, `?name` and `name?`.
_IPYTHON_LINE = re.compile(
    r"^([ \t]*)(?:(?:\w[\w, ]*= *)?(?:%+\w|!(?!=)).*|\?\?? *[\w*].*|[\w.*]+ *\?\??[ \t]*(?:#.*)?)$",
    re.MULTILINE,
)
_DEFINITION = re.compile(r"def +(\w+)")
_CLOSING_BRACKET = re.compile(r"[])}]")
_PARSE_ERRORS = (SyntaxError, ValueError, RecursionError, MemoryError)


@dataclass(frozen=True)
class Broken:
    """A statement that is no Python, with the name of the function that it was to define."""

    line: int
    problem: str
    function: str | None


def statements(source: str) -> list[ast.stmt | Broken]:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            return [*_parse(source).body]
        except _PARSE_ERRORS:
            return list(_one_by_one(source))


def _one_by_one(source: str) -> Iterator[ast.stmt | Broken]:
    blocks, start, line = _MARGIN.split(source), 0, 0
    while start < len(blocks):
        try:
            tree, end = _first_statement(blocks, start)
            yield from ast.increment_lineno(tree, line).body
        except _PARSE_ERRORS as error:
            end = start + 1
            # A decorator left alone is no fault of its own: its function follows, and gets the note.
            if not blocks[start].startswith("@"):
                yield _broken(blocks[start], line, error)
        line += sum(block.count("\n") for block in blocks[start:end])
        start = end


def _first_statement(blocks: list[str], start: int) -> tuple[ast.Module, int]:
    """With the index of the next block. Strings, brackets and decorators go on at the margin."""
    errors: list[BaseException] = []
    last: int | None = start
    while last is not None:
        try:
            return _parse_ipython("".join(blocks[start : last + 1])), last + 1
        except _PARSE_ERRORS as error:
            errors.append(error)
            last = _next_possible_end(str(error), blocks, start, last)
    raise errors[0]


def _next_possible_end(error: str, blocks: list[str], start: int, last: int) -> int | None:
    later: Iterable[int] = range(last + 1, len(blocks))
    if "unterminated triple-quoted" in error:
        return next((index for index in later if '"""' in blocks[index] or "'''" in blocks[index]), None)
    if "was never closed" in error:
        later = takewhile(lambda index: not _DEFINITION.match(blocks[index]), later)
        return next((index for index in later if _CLOSING_BRACKET.search(blocks[index])), None)
    is_decorator = blocks[start].startswith("@") and not _DEFINITION.match(blocks[last])
    if is_decorator or blocks[last].endswith("\\\n"):
        return next((index for index in later if not blocks[index].startswith("@")), None)
    return None


def _parse_ipython(text: str) -> ast.Module:
    try:
        return _parse(text)
    except SyntaxError:
        return _parse(_IPYTHON_LINE.sub(r"\1pass", text))


def _parse(text: str) -> ast.Module:
    tree = ast.parse(text)
    # Only the compiler sees a `break` outside a loop.
    compile(tree, "", "exec", dont_inherit=True)
    return tree


def _broken(block: str, lines_before: int, error: BaseException) -> Broken:
    # Python counts the lines from the block's start.
    problem = re.sub(
        r"(?<=line )\d+", lambda line: str(int(line[0]) + lines_before), str(getattr(error, "msg", error))
    )
    if "U+FFFD" in problem:
        problem += "; save the file as UTF-8"
    definition = _DEFINITION.match(block)
    line = lines_before + (getattr(error, "lineno", None) or 1)
    return Broken(line, problem, definition[1] if definition else None)
