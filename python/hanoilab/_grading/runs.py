"""One run of a function on one puzzle: the call, the moves that it gave, and the report on them."""

import inspect
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from .._core import Position, Puzzle, Report, solve
from .._errors import HanoiError, ReadError
from .calling import Convention, is_tower_puzzle
from .checking import check
from .record import Output, Place, Record
from .recorder import RUNAWAY_MOVES, record


@dataclass
class Run:
    convention: Convention
    puzzle: Puzzle
    record: Record
    channel: str | None = None  # "print", "return", "yield", "append" or "towers"
    outputs: list[Output] = field(default_factory=list)
    report: Report | None = None
    unreadable: HanoiError | None = None
    kept: list[Any] | None = None  # the returned list, if it had moves in it before the call

    @property
    def passed(self) -> bool:
        record = self.record
        return bool(self.report) and not (record.stop or record.error or record.borrowed)

    def place_of(self, index: int) -> Place | None:
        """Where the move at `index` was made."""
        places = self.places()
        return places[index] if index < len(places) else None

    def places(self) -> list[Place | None]:
        if self.report is None:
            return []
        lines = self.report._lines or range(1, len(self.outputs) + 1)
        return [self.outputs[n - 1].place if n <= len(self.outputs) else None for n in lines]


def run(
    convention: Convention, puzzle: Puzzle, optimal: bool, output: str | None, budget: int | None
) -> Run:
    call, towers, given = convention.bind(puzzle)
    function = convention.function
    if hasattr(function, "cache_clear"):  # so that one size does not decide the next
        function.cache_clear()
    outer = {id(items): len(items) for items in _outer_lists(function)}
    code = getattr(innermost(function), "__code__", None)
    made = record(call, budget or _budget(puzzle), code.co_filename if code else "", towers)
    this = Run(convention, puzzle, made, kept=made.result if outer.get(id(made.result)) else None)

    for channel, outputs in _channels(this, given):
        if made.stop:
            outputs = outputs[:RUNAWAY_MOVES]
        if not outputs or output not in (None, channel):
            continue
        try:
            this.report, this.outputs = _read(this, channel, outputs, optimal)
        except HanoiError as error:
            this.unreadable = this.unreadable or error
        else:
            this.channel, this.unreadable = channel, None
            return this
    if puzzle.start == puzzle.goal:
        this.report = check([], puzzle)
    return this


def channels_used(this: Run) -> list[str]:
    return [channel for channel, outputs in _channels(this, []) if outputs]


def innermost(function: Any) -> Any:
    """The plain function under any decorators and partials."""
    function = inspect.unwrap(getattr(function, "func", function))
    return function if inspect.isroutine(function) else type(function).__call__


def _budget(puzzle: Puzzle) -> int:
    """Enough for a long-winded recursion, and for a breadth-first search of a small puzzle."""
    positions: int = len(puzzle.pegs) ** puzzle.discs
    is_quick = len(puzzle.pegs) == 3 and is_tower_puzzle(puzzle) and puzzle.discs > 10
    return 200_000 + 300 * min(positions, 10**5) + (300 * solve(puzzle).length if is_quick else 0)


def _outer_lists(function: Any) -> list[list[Any]]:
    """The lists that outlive a call: defaults, globals, and those of a closure or an object."""
    plain = innermost(function)
    values = [
        *(getattr(plain, "__defaults__", None) or ()),
        *(getattr(plain, "__kwdefaults__", None) or {}).values(),
        *getattr(plain, "__globals__", {}).values(),
        *getattr(getattr(function, "__self__", function), "__dict__", {}).values(),
        *getattr(function, "keywords", {}).values(),
    ]
    for cell in getattr(plain, "__closure__", None) or ():
        values += [cell.cell_contents] if "empty" not in repr(cell) else []
    return [value for value in values if type(value) is list]


def _channels(this: Run, given: list[Any]) -> Iterator[tuple[str, list[Output]]]:
    made = this.record

    def traced(items: Sequence[Any]) -> list[Output]:
        return [made.origins.get(id(item)) or Output(item, None) for item in items]

    yield "yield", made.yielded or []
    result = made.result
    if type(result) is tuple:  # such as (count, moves)
        result = next(
            (
                part
                for part in result
                if type(part) is list and len(result) == 2 and int in map(type, result)
            ),
            result,
        )
    if isinstance(result, str):
        yield "return", [Output(line, None) for line in result.splitlines()]
    elif isinstance(result, Sequence | deque) or hasattr(result, "__array__"):
        yield "return", traced(list(islice(result, 10**7)))
    yield "towers", made.boards
    yield "append", traced(given)
    yield "print", made.printed
    for items in _outer_lists(this.convention.function):
        yield "append", made.appended.get(id(items), (items, []))[1]


def _read(
    this: Run, channel: str, outputs: list[Output], optimal: bool
) -> tuple[Report, list[Output]]:
    """The report, and the outputs as the reader numbers them."""
    pegs = this.convention.pegs
    puzzle = relabelled(this.puzzle, pegs.labels(this.puzzle))
    values: Any = [output.value for output in outputs]
    if channel == "towers" and pegs.is_top_first:
        values = [[tower[::-1] for tower in board] for board in values]
    elif channel == "print":
        values, outputs = _printed_lines(outputs)
    elif all(isinstance(value, str) for value in values):
        outputs = [
            Output(line, place) for text, place in outputs for line in text.splitlines() or [""]
        ]
        values = [output.value for output in outputs]
    try:
        return check(values, puzzle, optimal=optimal), outputs
    except ReadError as error:
        # The function may have labels of its own. Those that we gave it take no second guess.
        if not _is_usual(puzzle) or (pegs.first_number is None and this.convention.has("source")):
            raise
        try:
            return check(values, puzzle.discs, pegs=len(puzzle.pegs), optimal=optimal), outputs
        except HanoiError:
            raise error from None


def _printed_lines(pieces: list[Output]) -> tuple[list[str], list[Output]]:
    """Whole lines. Where all is printed on one line, each print is taken as a line."""
    lines: list[Output] = []
    for piece in pieces:
        if (
            lines
            and not lines[-1].value.endswith("\n")
            and (len(lines[-1].value.strip()) < 3 or _is_one_move(lines[-1], piece))
        ):
            piece = Output(lines.pop().value + piece.value, piece.place)
        lines.append(piece)
    return [line.value for line in lines], lines


def _is_one_move(a: Output, b: Output) -> bool:
    """Two prints in one call, with nothing called between them, are parts of one sentence."""
    return bool(
        a.place
        and b.place
        and a.place.call is b.place.call
        and 0 < b.place.step - a.place.step <= 2
        and b.place.line > a.place.line
    )


def _is_usual(puzzle: Puzzle) -> bool:
    return puzzle == Puzzle(puzzle.discs, pegs=puzzle.pegs)


def relabelled(puzzle: Puzzle, labels: Sequence[Any]) -> Puzzle:
    name: Callable[[Any], Any] = dict(zip(puzzle.pegs, labels, strict=True)).get
    start, goal = (Position(end.to_lists(), pegs=labels) for end in (puzzle.start, puzzle.goal))
    return Puzzle(start=start, goal=goal, rules=[(name(a), name(b)) for a, b in puzzle.rules])
