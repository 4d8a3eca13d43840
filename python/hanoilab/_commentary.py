"""What a player can do, and what the game says to it."""

from ._core import Puzzle, TowerOfHanoi, solve
from ._errors import HanoiError
from ._move import Move
from ._types import Peg


class Refusal(str):
    """Why something cannot be done. The widget shows it in red."""


class Hint(str):
    """What to do next. The widget shows it in blue."""


def act(game: TowerOfHanoi, action: str | tuple[Peg, Peg]) -> str:
    """Make a move, or "undo", "redo", "hint" or "reset", and say what came of it."""
    try:
        return _act(game, action)
    except HanoiError as error:
        return Refusal(sentence(str(error)))


def _act(game: TowerOfHanoi, action: str | tuple[Peg, Peg]) -> str:
    match action:
        case (source, target):
            return f"Moved {spell(game.move(source, target))}."
        case "undo":
            return f"Took back {spell(move)}." if (move := game.undo()) else "Nothing to undo."
        case "redo":
            return f"Moved {spell(move)}." if (move := game.redo()) else "Nothing to redo."
        case "hint" if move := game.hint():
            return Hint(f"Hint: move {spell(move)} ({count(game.moves_left(), 'move')} to go).")
        case "reset":
            game.reset()
            return "Back at the start."
    return "The puzzle is solved."


def choose(game: TowerOfHanoi, lifted: Peg | None, peg: Peg | None) -> tuple[Peg | None, str]:
    """The first choice lifts a disc, and the second puts it down."""
    if peg is None or peg == lifted:
        return None, "Choose the peg to take a disc from."
    if lifted is not None:
        return None, act(game, (lifted, peg))
    if not game.position[peg]:
        return None, Refusal(f"Peg {peg} is empty. Choose a peg with a disc on it.")
    return peg, f"Choose the peg to put disc {game.position[peg][-1]} on."


def status(game: TowerOfHanoi) -> str:
    if game.is_solved:
        return result(game)
    return f"{count(len(game.history), 'move')} so far. {task(game.puzzle)}"


def result(game: TowerOfHanoi) -> str:
    """How a finished game compares with the shortest solution."""
    made = len(game.history)
    solved = f"Solved in {count(made, 'move')}"
    try:
        best = solve(game.puzzle)
    except HanoiError:
        return f"{solved}."
    shortest = "shortest" if best.proven_optimal else "shortest known"
    if made <= best.length:
        return f"{solved}: that is the {shortest} way!"
    return f"{solved}. The {shortest} way takes {best.length:,}."


def task(puzzle: Puzzle) -> str:
    """The goal, and the rules unless they are the classic ones."""
    used = [peg for peg in puzzle.goal if puzzle.goal[peg]]
    goal = f"Goal: all discs on {used[0]}." if len(used) == 1 else f"Goal: {puzzle.goal.describe()}"
    if len(puzzle.rules) == len(puzzle.pegs) * (len(puzzle.pegs) - 1):
        return goal
    return f"{goal} Allowed: {', '.join(f'{a} to {b}' for a, b in puzzle.rules)}."


def spell(move: Move) -> str:
    return f"disc {move.disc} from {move.source} to {move.target}"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def sentence(message: str) -> str:
    return f"{message[:1].upper()}{message[1:]}."
