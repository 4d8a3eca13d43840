"""`play` in a notebook. The browser reports what the player does; the game decides."""

import asyncio
import json
import time
from typing import Any

import anywidget
import traitlets

from .._commentary import act, choose, spell, status
from .._core import Film, TowerOfHanoi
from .._move import Move
from .._types import Peg
from .markup import address, asset

SHORTEST_PAUSE = 0.03  # seconds between updates, so that game.solve() cannot flood the browser


class Game(anywidget.AnyWidget, metaclass=traitlets.MetaHasTraits):  # spelled out for stubtest
    _esm = "".join(asset(f"{name}.js") for name in ("elements", "board", "widget"))
    _css = asset("theme.css") + asset("base.css")
    picture = traitlets.Unicode().tag(sync=True)
    targets = traitlets.List[tuple[str, str]]().tag(sync=True)
    view = traitlets.Dict().tag(sync=True)

    def __init__(self, game: TowerOfHanoi) -> None:
        self._game = game
        self._lifted: Peg | None = None
        self._message = "Click or drag a disc, or type the names of two pegs."
        self._updated, self._is_due = 0.0, False
        picture = Film.still(game.position).picture(0)._svg(follows_theme=True)
        _, goal, *rules = game.puzzle._pictures()
        is_scrambled = sum(map(bool, game.puzzle.goal.values())) > 1
        targets = [(address(p), p._description) for p in [goal] * is_scrambled + rules]
        super().__init__(picture=picture, targets=targets, view=self._view())
        game.subscribe(self._on_change)
        self.on_msg(self._on_action)

    def close(self) -> None:
        if self.comm is not None:
            self._game.unsubscribe(self._on_change)
        super().close()

    def __repr__(self) -> str:
        return f"{self._game.position._named_board()}\nRun this cell again to play."

    def _view(self) -> dict[str, Any]:
        position = self._game.position
        return {
            "film": json.loads(Film.still(position).json()),
            "tops": [tower[-1] if tower else None for tower in position.values()],
            "lifted": None if self._lifted is None else position[self._lifted][-1],
            "description": position.describe(),
            "message": self._message,
            "tone": type(self._message).__name__.lower(),
            "status": status(self._game),
            "solved": self._game.is_solved,
            "stamp": self._updated,  # so that the same refusal twice is news twice
        }

    def _on_action(self, _widget: object, action: Any, _buffers: object) -> None:
        game, pegs = self._game, self._game.puzzle.pegs
        match action:
            case {"choose": int(peg)}:
                self._lifted, self._message = choose(game, self._lifted, pegs[peg])
            case {"move": [int(source), int(target)]}:
                self._lifted, self._message = None, act(game, (pegs[source], pegs[target]))
            case {"command": "cancel"}:
                self._lifted, self._message = choose(game, self._lifted, None)
            case {"command": str(command)}:
                self._lifted, self._message = None, act(game, command)
        self._update()

    def _on_change(self, move: Move | None) -> None:
        self._lifted = None
        self._message = f"Moved {spell(move)}." if move else "Back at the start."
        if time.monotonic() - self._updated >= SHORTEST_PAUSE:
            self._update()
        elif not self._is_due:
            try:
                asyncio.get_running_loop().call_soon(self._update)  # once the cell is done
                self._is_due = True
            except RuntimeError:
                self._update()

    def _update(self) -> None:
        self._is_due = False
        self.view = self._view()
        self._updated = time.monotonic()
