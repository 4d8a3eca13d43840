"""Play in a terminal: by single keys, or line by line."""

import re
import sys
from collections.abc import Sequence
from itertools import product

from rich.text import Text

from .._commentary import act, choose, result, status, task
from .._core import TowerOfHanoi
from .._types import Peg
from .keyboard import keys
from .stage import Stage, can_redraw

_LEAD = r"(?i:move )?(?i:dis[ck] \d+ )?(?i:from )?"  # as the hints put it
_LONGEST_MESSAGE = "Cannot put disc 10 on the smaller disc 9 (peg with a long name)."
COMMANDS = {"u": "undo", "r": "redo", "h": "hint", "n": "reset", "q": "quit"}


def play(game: TowerOfHanoi, plain: bool = False, by_keys: bool = True) -> None:
    game.puzzle._refuse_hopeless()
    if by_keys and not plain and can_redraw() and sys.stdin.isatty():
        _by_keys(game)
    else:
        by_lines(game, plain)


def _by_keys(game: TowerOfHanoi) -> None:
    pegs = game.puzzle.pegs
    peg_keys = _keys_for(pegs)
    numbered = {str(number): peg for number, peg in enumerate(pegs, 1)}
    peg_of = numbered | {key: peg for peg, key in peg_keys.items()}
    shown = " ".join(peg_keys.values())
    guide = f"{shown} or arrows and space: peg   u undo   r redo   h hint   n new   q quit"
    longest = [f"1,000 moves so far. {task(game.puzzle)}", _LONGEST_MESSAGE, guide]
    stage = Stage(pegs, longest)
    widths = stage.widths(game.puzzle.discs)
    cursor, lifted, message = 0, None, "Choose the peg to take a disc from."
    presses = keys()

    with stage.screen() as show:
        while True:
            names = [Text(_name(peg, peg_keys[peg]), "bold") for peg in pegs]
            names[cursor].stylize("reverse")
            picture = stage.picture(game.position, widths, names, lifted)
            if game.is_solved:
                show(picture, Text(result(game), "bold"))
                return
            show(picture, Text(status(game)), Text(message, "bold"), Text(guide, "dim"))

            key = next(presses, "quit")
            key = key if key in peg_of else key.lower()
            if key in ("left", "right"):
                cursor = (cursor + (1 if key == "right" else -1)) % len(pegs)
            elif key in COMMANDS or key == "quit":
                if key in ("q", "quit"):
                    return
                lifted, message = None, act(game, COMMANDS[key])
            elif key == "escape" or key == "select" or key in peg_of:
                cursor = pegs.index(peg_of[key]) if key in peg_of else cursor
                lifted, message = choose(game, lifted, lifted if key == "escape" else pegs[cursor])
            else:
                message = f"To choose a peg, press one of: {shown}"


def _keys_for(pegs: Sequence[Peg]) -> dict[Peg, str]:
    """A peg's key is its label, with Shift where that is a command too; or else a number."""
    labels = [str(peg).lower() for peg in pegs]
    if all(len(label) == 1 for label in labels) and len({*labels}) == len(pegs):
        keys = [label.upper() if label in COMMANDS else label for label in labels]
        return dict(zip(pegs, keys, strict=True))
    return dict(zip(pegs, "1234567890abcdefgijklmopst", strict=False))


def _name(peg: Peg, key: str) -> str:
    return str(peg) if key.lower() == str(peg).lower() else f"{key}:{peg}"


def by_lines(game: TowerOfHanoi, plain: bool) -> None:
    pegs = game.puzzle.pegs
    guide = f"Type a move such as {pegs[0]} {pegs[-1]}, or undo, redo, hint, reset or quit."
    print(task(game.puzzle), guide)
    shown = None
    while True:
        if game.position != shown:
            shown = game.position
            print(shown.describe() if plain else shown._named_board())
        if game.is_solved:
            print(result(game))
            return
        try:
            typed = input("> ").strip()
        except (EOFError, NotImplementedError):  # the latter in a notebook that nobody attends
            print()
            return
        command = COMMANDS.get(typed.lower(), typed.lower())
        if command == "quit":
            return
        action = command if command in COMMANDS.values() else _typed_move(typed, pegs)
        print(act(game, action) if action else f"{guide} The pegs are {', '.join(map(str, pegs))}.")


def _typed_move(typed: str, pegs: Sequence[Peg]) -> tuple[Peg, Peg] | None:
    """`A C`, `ac`, `A to C`, `A->C`. Letter case counts only where it tells two pegs apart."""
    for flags, pair in product([re.NOFLAG, re.IGNORECASE], product(pegs, pegs)):
        source, target = (re.escape(str(peg)) for peg in pair)
        if re.fullmatch(rf"{_LEAD}{source}\s*(?:to|[-=]*>|[-,:→])?\s*{target}\.?", typed, flags):
            return pair
    return None
