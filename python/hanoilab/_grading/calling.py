"""Working out how someone's function wants to be called."""

import inspect
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from .._core import Puzzle, Tower
from .._errors import PuzzleError
from .._types import Peg

# What a parameter's name may hold, for each role. The earlier role wins.
_NAMES = {
    "puzzle": "puzzle problem",
    "spares": "spares helpers auxiliaries others extras",
    "spare": "spare aux auxiliary auxillary auxilary helper help via temp tmp temporary using with"
    " buffer other extra intermediate inter through mid middle by hilf hilfe hilfs ablage auxiliar"
    " auxiliaire intermediaire apoyo appoggio ausiliario",
    "target": "target tgt dest dst des destination to end goal final finish ziel nach destino"
    " arrivee vers destinazione hasta hacia",
    "source": "source src from frm fr start origin orig begin beg initial init quelle von origen"
    " origem origine depart desde inicio sorgente",
    "n": "n num number disks discs disk disc ndisks ndiscs height rings size anzahl scheiben discos"
    " disques dischi nb",
    "moves": "moves steps result results res out output acc accumulator log history path ans answer"
    " lst solution sequence zuege movimientos",
    "towers": "towers pegs rods poles stacks state board",
    "zero": "count counter depth level step indent total cnt",
    "memo": "memo cache seen",
}
_ROLES = {word: role for role, words in reversed(_NAMES.items()) for word in words.split()}
_PEG_ROLES = ("source", "spare", "target", "peg")
_PRESCRIBABLE = (
    "n",
    "source",
    "spare",
    "target",
    "spares",
    "moves",
    "puzzle",
    "start",
    "goal",
    "pegs",
    "towers",
)


class UncallableError(Exception):
    """The function cannot be given a puzzle. The message is for its author."""


@dataclass(frozen=True)
class Pegs:
    """One way of handing over the pegs."""

    name: str
    first_number: int | None = None
    tower: Callable[[Sequence[int]], Any] | None = None
    is_top_first: bool = False

    def labels(self, puzzle: Puzzle) -> Sequence[Peg]:
        if self.first_number is None:
            return puzzle.pegs
        return range(self.first_number, self.first_number + len(puzzle.pegs))


LABELS = Pegs("labels")
WAYS = [
    LABELS,
    Pegs("numbers from 1", first_number=1),
    Pegs("numbers from 0", first_number=0),
    Pegs("lists", tower=list),
    Pegs("lists with the top disc first", tower=lambda discs: [*discs][::-1], is_top_first=True),
    Pegs("Towers", tower=Tower),
]


@dataclass(frozen=True)
class Convention:
    """The role of each parameter that gets a value. Those given by position have no keyword."""

    function: Callable[..., Any]
    roles: tuple[tuple[str | None, str], ...]
    pegs: Pegs = LABELS

    def __str__(self) -> str:
        shown = {"peg": "spare", "zero": "0", "memo": "{}"}
        parts = [f"{key}=" * bool(key) + shown.get(role, role) for key, role in self.roles]
        return f"{name_of(self.function)}({', '.join(parts)})"

    def has(self, *roles: str) -> bool:
        return any(role in roles for _, role in self.roles)

    def ways(self) -> list["Convention"]:
        """The same, for each way of handing over the pegs that might suit."""
        if not self.has(*_PEG_ROLES, "towers"):
            return [self]
        ways = WAYS[:3] if self.has("towers") else WAYS if self.has("n") else WAYS[3:]
        return [replace(self, pegs=pegs) for pegs in ways]

    def with_ends(self, source: int, target: int) -> "Convention":
        """The same, now that we know which of its nameless pegs are the source and the target."""
        found = iter(range(len(self.roles)))
        name = {source: "source", target: "target"}
        roles = [
            (key, name.get(next(found), "spare") if role in _PEG_ROLES else role)
            for key, role in self.roles
        ]
        return replace(self, roles=tuple(roles))

    def bind(self, puzzle: Puzzle) -> tuple[Callable[[], Any], list[Any], list[Any]]:
        """The call, the towers that it may change, and the list that it may append to."""
        labels, moves = self.pegs.labels(puzzle), list[Any]()
        towers = [(self.pegs.tower or list)(discs) for discs in puzzle.start.values()]
        pegs = towers if self.pegs.tower else labels
        source, target = (_peg_of_tower(end) for end in (puzzle.start, puzzle.goal))
        spares = [peg for index, peg in enumerate(pegs) if index not in (source, target)]
        values: dict[str, Any] = {
            "n": puzzle.discs,
            "source": pegs[source],
            "target": pegs[target],
            "spares": list(spares),
            "pegs": [pegs[source], *spares, pegs[target]],
            "towers": towers if labels[0] == 0 else dict(zip(labels, towers, strict=True)),
            "moves": moves,
            "puzzle": puzzle,
            "start": puzzle.start,
            "goal": puzzle.goal,
            "zero": 0,
            "memo": {},
        }
        given = [
            (key, spares.pop(0) if role == "spare" else values[role]) for key, role in self.roles
        ]
        call = partial(
            self.function, *(v for k, v in given if not k), **{k: v for k, v in given if k}
        )
        return call, towers if self.pegs.tower or self.has("towers") else [], moves


def _peg_of_tower(position: Any) -> int:
    return max(range(len(position)), key=lambda index: position.to_lists()[index])


def name_of(function: object) -> str:
    name = getattr(getattr(function, "func", function), "__name__", type(function).__name__)
    return str(name).strip("<>")


def parse_signature(signature: object) -> list[str]:
    if not isinstance(signature, str):
        raise TypeError(
            f"signature must be text such as 'n, source, spare, target', not {signature!r}"
        )
    words = re.findall(r"\w+", signature.rpartition("(")[2])
    roles = [word if word in _PRESCRIBABLE else _role_of(word) for word in words]
    if "n" in roles:  # beside a count, these name pegs and not positions
        roles = [{"start": "source", "goal": "target"}.get(role or "", role) for role in roles]
    known = [role for role in roles if role in _PRESCRIBABLE]
    if (
        not known
        or len(known) < len(roles)
        or any(known.count(r) > 1 for r in known if r != "spare")
    ):
        raise PuzzleError(
            f"cannot use the signature {signature!r}; name each parameter once, "
            f"with commas between, from: {', '.join(_PRESCRIBABLE)}"
        )
    return [role for role in known if role]


def convention_of(
    function: Callable[..., Any], puzzles: Sequence[Puzzle], prescribed: list[str] | None
) -> Convention:
    try:
        signature = inspect.signature(function)
    except (TypeError, ValueError):
        signature = inspect.signature(lambda *anything: None)
    are_towers = all(is_tower_puzzle(puzzle) for puzzle in puzzles)
    pegs = min(len(puzzle.pegs) for puzzle in puzzles)
    if prescribed:
        convention = Convention(function, tuple((None, role) for role in prescribed))
    else:
        convention = Convention(function, _work_out(signature, pegs, are_towers))
    own = f"{name_of(function)}({', '.join(signature.parameters)})"
    try:
        signature.bind(
            *(r for k, r in convention.roles if not k), **{k: r for k, r in convention.roles if k}
        )
    except TypeError:
        raise UncallableError(f"{own} cannot be called as {convention}.") from None
    if not convention.has("n", "puzzle", "start", "towers", *_PEG_ROLES):
        raise UncallableError(f"{own} has no parameter for the number of discs.")
    if sum(role in _PEG_ROLES for _, role in convention.roles) > pegs:
        raise UncallableError(f"{own} takes more than {pegs} pegs. {ADVICE}")
    if not are_towers and not convention.has("puzzle", "start", "towers"):
        raise UncallableError(
            f"{own} cannot be told a scrambled start or goal: it must take (puzzle)."
        )
    return convention


ADVICE = "If it is called wrongly, grade `lambda n: ...` with the call spelled out."


def is_tower_puzzle(puzzle: Puzzle) -> bool:
    """Whether one whole tower is to move to another peg."""
    ends = puzzle.start, puzzle.goal
    return puzzle.discs == 0 or (
        len({*ends}) == 2 and all(sum(map(bool, end.values())) == 1 for end in ends)
    )


def _role_of(name: str) -> str | None:
    words = [word.lower() for word in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", name)]
    words += [re.sub(r"(peg|pole|rod|tower|stab|turm)$", "", word) for word in words]
    return min(
        (_ROLES[word] for word in words if word in _ROLES), key=list(_NAMES).index, default=None
    )


def _work_out(
    signature: inspect.Signature, pegs: int, are_towers: bool
) -> tuple[tuple[str | None, str], ...]:
    named = [
        p for p in signature.parameters.values() if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)
    ]
    if not named and signature.parameters:  # a decorator's (*args)
        return tuple((None, role) for role in ["n", "source", *["spare"] * (pegs - 2), "target"])
    required = [p for p in named if p.default is p.empty]
    roles = {p.name: "puzzle" if "Puzzle" in str(p.annotation) else _role_of(p.name) for p in named}
    if not are_towers and "puzzle" not in roles.values() and len(required) in (1, 2):
        roles = dict(
            zip(roles, ["puzzle"] if len(required) == 1 else ["start", "goal"], strict=False)
        )
    elif named and not {"n", "puzzle"} & {*roles.values()}:
        first = next((name for name, role in roles.items() if role in (None, "zero")), None)
        roles |= {first: "n"} if first else {}

    # What is left over is a peg, as long as pegs are lacking. After that, a list for the moves.
    # A parameter with a default keeps it, unless it is the count or a peg.
    seen: list[str] = []
    for parameter in (p for p in named if p.name in roles):
        role = roles[parameter.name]
        is_peg_like = parameter in required or type(parameter.default) in (str, int)
        role = (
            role
            if role not in seen or role in ("spare", "zero")
            else "zero"
            if role == "n"
            else None
        )
        lacking = pegs - sum(other in _PEG_ROLES for other in roles.values())
        if role is None and is_peg_like and lacking > 0 and "puzzle" not in roles.values():
            role = "peg"
        elif role is None and parameter in required:
            role = "peg" if "moves" in roles.values() else "moves"
        elif (
            parameter not in required
            and role not in ("n", "puzzle")
            and not (is_peg_like and role in _PEG_ROLES)
        ):
            role = None
        roles[parameter.name] = role
        seen += [role] if role else []
    if "n" in seen and not {*seen} & {*_PEG_ROLES}:
        roles = {name: "pegs" if role == "towers" else role for name, role in roles.items()}
    if seen.count("peg") == 1 or {"source", "target"} <= {*seen}:
        missing = next(
            role for role in ("source", "target", "spare") if role not in seen or role == "spare"
        )
        roles = {name: missing if role == "peg" else role for name, role in roles.items()}

    found, by_position = [], True
    for parameter in named:
        role = roles.get(parameter.name)
        by_position = by_position and role is not None and parameter.kind != parameter.KEYWORD_ONLY
        found += [(None if by_position else parameter.name, role)] if role else []
    return tuple(found)
