"""What one run of someone's function did."""

import linecache
from dataclasses import dataclass, field
from types import CodeType
from typing import Any, Literal, NamedTuple

from .._core import Position, Puzzle, Tower

Stop = Literal["lines", "depth", "output", "input", "exit"]


@dataclass(eq=False)
class Call:
    index: int
    parent: "Call | None"
    depth: int
    code: CodeType
    site: int  # the line of the parent that made this call
    arguments: dict[str, object]  # numbers and text as they are; the rest as `Shown`
    result: object = None
    has_returned: bool = False

    @property
    def name(self) -> str:
        return self.code.co_name.strip("<>")

    def __str__(self) -> str:
        return f"{self.name}({', '.join(map(brief, self.arguments.values()))})"


class Step(NamedTuple):
    kind: Literal["call", "line", "return"]
    call: Call
    line: int


class Place(NamedTuple):
    """Where and when something happened. `step` is the index of the last step before it."""

    call: Call
    line: int
    step: int

    @property
    def source(self) -> str:
        return printable(linecache.getline(self.call.code.co_filename, self.line).strip(), 100)


class Output(NamedTuple):
    value: Any
    place: Place | None


@dataclass
class Record:
    calls: list[Call] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)
    lines: int = 0
    is_recursive: bool = False
    printed: list[Output] = field(default_factory=list)  # line by line
    yielded: list[Output] | None = None  # None unless the result is an iterator
    boards: list[Output] = field(default_factory=list)
    appended: dict[int, tuple[list[Any], list[Output]]] = field(default_factory=dict)  # by id
    origins: dict[int, Output] = field(default_factory=dict)  # where each item first appeared
    result: Any = None
    error: BaseException | None = None
    stop: Stop | None = None
    end: Place | None = None  # where it raised or was stopped
    borrowed: str | None = None  # the solver of ours that it used


class Shown(str):
    """How a value looked at the time."""


def brief(value: object, depth: int = 0) -> str:
    """A short repr that runs none of the student's code and has no angle brackets of ours."""
    if isinstance(value, Shown):
        return str(value)
    if type(value) is int and value.bit_length() > 200:
        return "a huge number"
    if value is None or type(value) in (int, float, bool, str):
        return printable(repr(value[:40] if type(value) is str else value), 30)
    if type(value) in (Tower, Position, Puzzle):
        return printable(repr(value), 60)
    if isinstance(value, list | tuple | dict):
        left, right = "{}" if isinstance(value, dict) else "[]" if isinstance(value, list) else "()"
        if depth > 1 or len(value) > (3 if isinstance(value, dict) else 10):
            return f"{left}...{right}"
        parts = [brief(part, depth + 1) for part in value]
        if isinstance(value, dict):
            parts = [
                f"{k}: {brief(v, depth + 1)}" for k, v in zip(parts, value.values(), strict=True)
            ]
        text = ", ".join(parts)
        return f"{left}{text if len(text) < 50 else '...'}{right}"
    return type(value).__name__


def printable(text: str, longest: int) -> str:
    """One line, cut short, with nothing in it that a terminal would act on."""
    shown = "".join(c if c.isprintable() else repr(c)[1:-1] for c in text[:longest])
    return shown + "..." * (len(text) > longest)
