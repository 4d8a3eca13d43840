"""What `trace` shows when it is given no function. Students read these line by line."""

from .._core import Puzzle, solve
from .._types import Peg


def hanoi(n: int, source: Peg, spare: Peg, target: Peg) -> None:
    if n > 0:
        hanoi(n - 1, source, target, spare)
        print(f"Move disc {n} from {source} to {target}")
        hanoi(n - 1, spare, source, target)


def follow(puzzle: Puzzle) -> None:
    """The recursion knows only towers on three free pegs. Other puzzles go move by move."""
    for move in solve(puzzle):
        print(move)
