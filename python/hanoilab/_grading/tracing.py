"""`trace` and `Trace`."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any, NamedTuple

from .._commentary import spell
from .._core import Puzzle, Report, as_puzzle, solve
from .._errors import PuzzleError, TooLargeError
from . import diagnosis, textbook
from .attempts import attempt
from .calling import Convention, UncallableError, is_tower_puzzle, parse_signature
from .checking import check
from .grading import require_function
from .record import Call
from .runs import Run, relabelled, run

MOST_MOVES = 2**16
RUNAWAY_EVENTS = 150  # enough to show a runaway's pattern


class Event(NamedTuple):
    kind: str  # "call", "line", "return", "move" or "illegal"
    call: Call
    line: int
    move: int = -1  # the index of the move


class Trace:
    """One run of a function, call by call. str() is the call tree with its moves.

    >>> print(hl.trace(discs=1))
    hanoi(1, 'A', 'B', 'C')
      hanoi(0, 'A', 'C', 'B')
      Move disc 1 from A to C
      hanoi(0, 'B', 'A', 'C')
    """

    __module__ = "hanoilab"

    def __init__(self, _run: Run) -> None:
        self._run = _run
        nothing = check([], relabelled(_run.puzzle, _run.convention.pegs.labels(_run.puzzle)))
        self._report = nothing if _run.report is None else _run.report
        self._explanation = [] if _run.passed else diagnosis.explain(_run)

    @property
    def report(self) -> Report:
        """The Report on the moves of this run.

        >>> hl.trace(discs=3).report.verdict
        'optimal'
        """
        return self._report

    @property
    def calls(self) -> int:
        """How many calls there were, the first included.

        >>> hl.trace(discs=3).calls
        15
        """
        return len(self._run.record.calls)

    @property
    def max_depth(self) -> int:
        """The most calls that were under way at once.

        >>> hl.trace(discs=3).max_depth
        4
        """
        return max((call.depth for call in self._run.record.calls), default=0)

    def _events(self) -> list[Event]:
        """The steps, with each move at the moment when it was made."""
        return list(islice(self._merged(), RUNAWAY_EVENTS if self._run.record.stop else None))

    def _merged(self) -> Iterator[Event]:
        steps, report = self._run.record.steps, self._report
        places = self._run.places()[: report.moves.length + (report.error is not None)]
        done, callers = 0, set()
        for index, step in enumerate(steps):
            while done < len(places):
                call, line, when = places[done] or (steps[-1].call, steps[-1].line, -1)
                # A move that was only seen in a result has no moment of its own. It comes before
                # its call returns or calls on, but after a first call that gave nothing.
                calls_on = step.kind == "call" and step.call.parent is call
                is_due = calls_on and (call in callers or _has_moves(step.call))
                is_due = is_due or (step.kind == "return" and step.call is call)
                if not (when < index if when >= 0 else is_due) and index < len(steps) - 1:
                    break
                yield Event("move" if done < report.moves.length else "illegal", call, line, done)
                done += 1
            callers.add(step.call.parent)
            yield Event(*step)

    def _caption(self, event: Event) -> str:
        if event.kind == "illegal":
            return f"Illegal: {self._report.error}"
        return f"Move {spell(self._report.moves[event.move])}"

    def __repr__(self) -> str:
        lines = [
            "  " * (event.call.depth - 1) + str(event.call)
            if event.kind == "call"
            else "  " * event.call.depth + self._caption(event)
            for event in self._events()
            if event.kind not in ("line", "return")
        ]
        if self._run.record.stop:
            lines = [*lines[:20], "..."]
        return "\n".join([*lines, *[""] * bool(self._explanation), *self._explanation])


def _has_moves(call: Call) -> bool:
    return isinstance(call.result, list | tuple) and len(call.result) > 0


def trace(
    function: Callable[..., Any] | None = None,
    discs: int | Puzzle = 3,
    *,
    signature: str | None = None,
) -> Trace:
    """Record one run of a function, right or wrong, to step through.

    Without a function, it is the textbook recursion. `signature` is as for `grade`.

    >>> def hanoi(n, a, b, c):
    ...     if n == 1:
    ...         return [(a, c)]
    ...     return hanoi(n - 1, a, c, b) + [(a, c)] + hanoi(n - 1, b, a, c)
    >>> print(hl.trace(hanoi, 2))
    hanoi(2, 'A', 'B', 'C')
      hanoi(1, 'A', 'C', 'B')
        Move disc 1 from A to B
      Move disc 2 from A to C
      hanoi(1, 'B', 'A', 'C')
        Move disc 1 from B to C
    """
    if isinstance(function, int | Puzzle):
        raise TypeError(
            f"the function comes first; for the textbook recursion, write trace(discs={function!r})"
        )
    puzzle = as_puzzle(discs, None, None, None, None, 3)
    is_ours = function is None
    if function is None:
        is_classic = is_tower_puzzle(puzzle) and len(puzzle.pegs) == 3 and len(puzzle.rules) == 6
        function, signature = textbook.hanoi if is_classic else textbook.follow, None
    require_function(function)
    if (is_ours or len(puzzle.pegs) == 3) and solve(puzzle).length > MOST_MOVES:
        raise TooLargeError(f"a trace holds at most {MOST_MOVES:,} moves; use fewer discs")

    def traced(convention: Convention, puzzle: Puzzle) -> Run:
        this = run(convention, puzzle, optimal=False, output=None, budget=None)
        this.record.borrowed = None  # this is no test, so a function may use our solvers
        return this

    try:
        runs, _ = attempt(
            function, [puzzle], None if signature is None else parse_signature(signature), traced
        )
    except UncallableError as error:
        raise PuzzleError(str(error)) from None
    return Trace(runs[-1])
