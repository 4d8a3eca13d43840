"""`grade` and `Grade`."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from itertools import islice
from operator import index
from typing import Any, Literal

from .._commentary import count
from .._core import Puzzle, Report
from .._errors import PuzzleError
from .._types import Pegs, Rules
from . import diagnosis
from .attempts import attempt
from .calling import UncallableError, name_of, parse_signature
from .runs import Run, run


@dataclass(frozen=True, eq=False, repr=False)
class Grade:
    """What `grade` found. It is true if the function passed, and str() says what went wrong.

    passed:         whether every puzzle was solved.
    passed_count:   how many puzzles were solved before the first failure.
    failing_puzzle: that failure's puzzle, or None.
    report:         the Report on the failing run, if it gave moves.
    notes:          what was worked out about the function.

    >>> result = hl.grade(lambda n: [("A", "C")])
    >>> result.passed, result.passed_count, result.failing_puzzle
    (False, 1, Puzzle(2))
    """

    __module__ = "hanoilab"

    passed: bool
    passed_count: int
    failing_puzzle: Puzzle | None
    report: Report | None
    notes: tuple[str, ...]
    _lines: tuple[str, ...]
    _board: str | None = None

    def assert_passed(self) -> None:
        """Raise an AssertionError with the explanation, unless it passed. For autograders.

        >>> hl.grade(lambda n: [("A", "C")], max_discs=1).assert_passed()
        """
        __tracebackhide__ = True  # pytest then shows the caller's line, and not ours
        if not self.passed:
            raise AssertionError(str(self))

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        notes = [] if self.passed or not self.notes else [f"Note: {' '.join(self.notes)}"]
        return "\n".join([*self._lines, *filter(None, [self._board]), *notes])


def grade(
    function: Callable[..., Any],
    puzzles: Iterable[Puzzle] | None = None,
    *,
    max_discs: int = 8,
    pegs: Pegs | None = None,
    rules: Rules | None = None,
    optimal: bool = False,
    signature: str | None = None,
    output: Literal["print", "return", "yield"] | None = None,
    recursive: bool | None = None,
    budget: int | None = None,
) -> Grade:
    """Run someone's own solver, unchanged, and say where it first goes wrong.

    puzzles:   what to solve. Default: towers of 1 to `max_discs` discs, with `pegs` and `rules`.
    optimal:   pass only shortest solutions.
    signature: how it must take its arguments, such as "n, source, spare, target" or "puzzle".
    output:    how it must give its moves: "print", "return" or "yield".
    recursive: True to require recursion, False to forbid it.
    budget:    how many lines one run may execute. The default grows with the puzzle.

    What is not prescribed is worked out. This is no sandbox: the function can do what you can.

    >>> def hanoi(n, source, spare, target):
    ...     if n > 0:
    ...         hanoi(n - 1, source, target, spare)
    ...         print(source, "to", target)
    ...         hanoi(n - 1, spare, source, target)
    >>> hl.grade(hanoi)
    Passed: hanoi solved all 8 puzzles, each by a shortest way.
    """
    require_function(function)
    tasks = _puzzles(puzzles, max_discs, pegs, rules)
    roles = None if signature is None else parse_signature(signature)
    if not isinstance(optimal, bool) or not isinstance(recursive, bool | None):
        raise TypeError("optimal and recursive must be True or False")
    if output not in (None, "print", "return", "yield"):
        kind = PuzzleError if isinstance(output, str) else TypeError
        raise kind(f"output must be 'print', 'return' or 'yield', not {output!r}")
    budget = None if budget is None else _positive(budget, "budget")

    try:
        runs, notes = attempt(
            function, tasks, roles, partial(run, optimal=optimal, output=output, budget=budget)
        )
    except UncallableError as error:
        return Grade(False, 0, tasks[0], None, (), (str(error),))
    name, last = name_of(function), runs[-1]
    if fault := _recursion_fault(runs, recursive):
        passed, why = fault
        return Grade(
            False, passed, tasks[passed], runs[passed].report, (*notes,), (f"{name} {why}",)
        )
    if not last.passed:
        notes += [
            note
            for note in (last.report.notes if last.report is not None else ())
            if "Skipped" not in note
        ]
        lines, board = diagnosis.explain(last, output), diagnosis.board(last)
        return Grade(False, len(runs) - 1, last.puzzle, last.report, (*notes,), (*lines,), board)

    solved = (
        f"Passed: {name} solved {'the puzzle' if len(runs) == 1 else f'all {len(runs)} puzzles'}"
    )
    longer = [r for r in runs if r.report is not None and r.report.verdict == "wasteful"]
    if longer:
        lines = [f"{solved}, but not always by a shortest way.", *diagnosis.explain(longer[0])]
    else:
        lines = [f"{solved}{', each' * (len(runs) > 1)} by a shortest way."]
    return Grade(True, len(runs), None, None, (*notes,), (*lines,))


def require_function(function: object) -> None:
    if not callable(function):
        got = "None" if function is None else f"a {type(function).__name__}"
        raise TypeError(
            "function must be the function itself, as in grade(hanoi) "
            f"without brackets after hanoi, not {got}"
        )


def _positive(value: Any, name: str) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be a whole number, not {value!r}")
    if value < 1:
        raise PuzzleError(f"{name} must be at least 1, not {value}")
    return index(value)


def _puzzles(puzzles: Any, max_discs: int, pegs: Pegs | None, rules: Rules | None) -> list[Puzzle]:
    if puzzles is None:
        largest = Puzzle(_positive(max_discs, "max_discs"), pegs=pegs, rules=rules)
        return [
            Puzzle(n, pegs=largest.pegs, rules=largest.rules) for n in range(1, largest.discs + 1)
        ]
    if pegs is not None or rules is not None:
        raise TypeError(
            "the puzzles have their own pegs and rules; pass those to Puzzle(...) instead"
        )
    given = list(islice(puzzles, 100_000)) if isinstance(puzzles, Iterable) else [puzzles]
    if wrong := [each for each in given if not isinstance(each, Puzzle)]:
        raise TypeError(
            f"puzzles must be a list of Puzzles, and {wrong[0]!r} is none; "
            "for a size, use max_discs="
        )
    if not given:
        raise PuzzleError("puzzles is empty, so any function would pass; give at least one")
    return given


def _recursion_fault(runs: list[Run], recursive: bool | None) -> tuple[int, str] | None:
    """The first run that breaks the demand, among those that passed."""
    passed = [each for each in runs if each.passed]
    uses = [each.record.is_recursive for each in passed]
    if recursive is False and any(uses):
        return uses.index(True), "calls itself, but this task is to be solved without recursion."
    larger = [n for n, each in enumerate(passed) if each.puzzle.discs > 1]
    if recursive and larger and not any(uses) and len(passed) == len(runs):
        return (
            larger[0],
            f"solves {count(len(runs), 'puzzle')}, but never calls itself; "
            "this task asks for recursion.",
        )
    return None
