"""`check`."""

from typing import Any

from .._core import Puzzle, Report, judge
from .._types import Layout, Peg, Pegs, Rules
from .sources import form_of


def check(
    moves: Any,
    discs: int | Puzzle | None = None,
    *,
    optimal: bool = False,
    pegs: Pegs | None = None,
    rules: Rules | None = None,
    start: Peg | Layout | None = None,
    goal: Peg | Layout | None = None,
) -> Report:
    """Judge a list of moves against a puzzle.

    moves:   text in any wording, a Path, an open file, an integer array, or any iterable of
             (source, target), (disc, source, target), lines or layouts.
    discs:   a number or a Puzzle. It is never guessed.
    optimal: pass only a shortest solution.

    `pegs`, `rules`, `start` and `goal` are those of Puzzle. Without `pegs`, the labels are taken
    from the moves. Wrong moves give a Report; only input that cannot be read raises ReadError.

    >>> hl.check("A -> B, A -> C, B -> C", 2)
    Solved in 3 moves: that is the shortest way.
    """
    return judge(*form_of(moves), discs, (pegs, rules, start, goal), optimal)
