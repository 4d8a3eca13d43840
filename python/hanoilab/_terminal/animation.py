"""The terminal animation: one more subscriber of the game."""

import time
from collections.abc import Callable
from itertools import count
from typing import Any

from rich.text import Text

from .._commentary import spell
from .._core import Puzzle, TowerOfHanoi, as_puzzle
from .._move import Move
from .stage import Stage


def animate(
    discs: int | Puzzle | None,
    options: tuple[Any, Any, Any, Any],
    delay: float,
    plain: bool = False,
) -> None:
    if plain:  # no picture, so nothing has to fit
        told = TowerOfHanoi(as_puzzle(discs, *options, 5))
        _run(
            told, delay, lambda caption: print(f"{caption}. {told.position.describe()}", flush=True)
        )
        return
    # A bare count is held against the console first, as that limit is the one worth naming.
    is_bare = type(discs) is int and options[2:] == (None, None)
    puzzle = as_puzzle(1 if is_bare else discs, *options, 5)
    asked = discs if isinstance(discs, int) else puzzle.discs
    stage = Stage(puzzle.pegs, ["Move 10 of 31: disc 1 from A to C"])
    print(f"Console height: {stage.height}")
    print(f"Console width: {stage.width}")
    print(f"Most discs that fit in height: {stage.most_by_height}")
    print(f"Candidate disc widths: {_listed(stage.candidates)}")
    print(f"Widest disc that fits: {stage.widest}")
    print(f"Candidates that fit: {_listed(stage.fitting)}")
    print(f"Discs asked for: {asked}", flush=True)
    widths = stage.widths(asked)
    print(f"Widths used: {_listed(widths)}", flush=True)

    game = TowerOfHanoi(as_puzzle(discs, *options, 5) if is_bare else puzzle)
    with stage.screen() as show:
        _run(game, delay, lambda caption: show(stage.picture(game.position, widths), Text(caption)))


def _run(game: TowerOfHanoi, delay: float, draw: Callable[[str], None]) -> None:
    total, numbers = game.moves_left(), count()

    def redraw(move: Move | None) -> None:
        draw(f"Move {next(numbers):,} of {total:,}: {spell(move) if move else 'the start'}")

    game.subscribe(redraw, initial=True)
    # Not game.solve(), which refuses at once the tall towers that nobody watches to the end.
    while move := game.hint():
        time.sleep(delay)
        game.move(move.source, move.target)


def _listed(widths: list[int]) -> str:
    return ", ".join(map(str, widths)) or "none"
