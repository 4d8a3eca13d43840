"""The generator of moves.

It is an `itertools.chain` over ready-made runs of moves, so no code of ours runs between one move
and the next. The feed of runs is in Rust, and answers Ctrl-C between them.
"""

from __future__ import annotations

import sys
from itertools import chain

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator
    from typing import Any, NoReturn

    from ._move import Move


class MoveGenerator(chain["Move"]):
    """Yields moves, and has the other methods of a generator too."""

    __slots__ = ("__weakref__", "_feed")
    _feed: Any

    def send(self, value: None) -> Move:
        if value is not None:
            raise TypeError("this generator takes no values; use next()")
        return next(self)

    def throw(self, error: Any, *details: Any) -> NoReturn:
        def stand_in() -> Generator[None, None, None]:
            try:
                yield
            finally:
                self.close()

        next(real := stand_in())
        real.throw(error, *details)
        raise AssertionError("a generator that catches nothing lets the exception through")

    def close(self) -> None:
        self._feed.close()

    def __length_hint__(self) -> int:
        """`list()` asks this and loops do not, so this is where `list(moves(64))` is refused."""
        return int(self._feed.left())

    def __getitem__(self, index: object) -> NoReturn:
        raise TypeError("moves() is a generator and has no indexes; use solve() in its place")

    def __reduce__(self) -> NoReturn:
        raise TypeError("a generator cannot be copied or pickled; use solve() in place of moves()")

    def __repr__(self) -> str:
        return "<generator of moves: loop over it, or pass it to list()>"


def generator_over(feed: Any) -> MoveGenerator:
    generator: MoveGenerator = MoveGenerator.from_iterable(feed)  # type: ignore[assignment]
    generator._feed = feed
    return generator


# `list(solution)` never asks the generator for its hint: it calls iter(), then len(), and reserves
# that much memory. A plain len() must work, though. What tells the two apart is that list() makes
# both calls within one instruction of its caller, and still holds the iterator.
_last_iter: tuple[object, Callable[[], object]] = (None, lambda: None)


def note_caller(generator: MoveGenerator) -> None:
    from weakref import ref

    global _last_iter
    _last_iter = _instruction(), ref(generator)


def is_being_listed() -> bool:
    instruction, generator = _last_iter
    return instruction == _instruction() and generator() is not None


def _instruction() -> object:
    frame = sys._getframe(1).f_back
    return frame and (frame.f_code, frame.f_lasti)
