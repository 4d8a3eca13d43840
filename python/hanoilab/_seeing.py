"""`animate` and `play`."""

from numbers import Real

from ._core import Puzzle, TowerOfHanoi, as_puzzle
from ._errors import PuzzleError
from ._types import Layout, Peg, Pegs, Rules

LONGEST_DELAY = 600


def animate(
    discs: int | Puzzle | None = None,
    *,
    delay: float = 0.5,
    pegs: Pegs | None = None,
    rules: Rules | None = None,
    start: Peg | Layout | None = None,
    goal: Peg | Layout | None = None,
) -> None:
    """Watch a puzzle being solved, with `delay` seconds between moves.

    `discs` is a number (5 if left out) or a Puzzle. `pegs`, `rules`, `start` and `goal` are those
    of Puzzle.

    >>> hl.animate(2, delay=0)
    Console height: ...
    Move 3 of 3: disc 1 from B to C
    """
    from ._terminal import animation

    animation.animate(discs, (pegs, rules, start, goal), seconds(delay))


def play(
    discs: int | Puzzle | TowerOfHanoi | None = None,
    *,
    pegs: Pegs | None = None,
    rules: Rules | None = None,
    start: Peg | Layout | None = None,
    goal: Peg | Layout | None = None,
) -> None:
    """Play by hand, with undo, redo and hints.

    `discs` is a number (3 if left out), a Puzzle, or a game that you want to look at afterwards.
    `pegs`, `rules`, `start` and `goal` are those of Puzzle.

    >>> game = hl.TowerOfHanoi(4)
    >>> hl.play(game)  # doctest: +SKIP
    """
    from ._terminal import playing

    if isinstance(discs, TowerOfHanoi):
        as_puzzle(discs.puzzle, pegs, rules, start, goal, None)  # refuses any option
        game = discs
    else:
        game = TowerOfHanoi(as_puzzle(discs, pegs, rules, start, goal, 3))
    playing.play(game)


def seconds(delay: object) -> float:
    if isinstance(delay, bool) or not isinstance(delay, Real):
        raise TypeError(f"delay must be a number of seconds, such as 0.5, not {delay!r}")
    if delay < 0 or not delay <= LONGEST_DELAY:
        raise PuzzleError(f"delay must be from 0 to {LONGEST_DELAY} seconds, not {delay!r}")
    return float(delay)
