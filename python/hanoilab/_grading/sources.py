"""Bringing whatever holds moves into one of the few forms that the core reads."""

import codecs
import json
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from enum import Enum
from itertools import chain, islice
from pathlib import Path
from typing import Any

from .._core import TEXT_LIMIT, Moves, TowerOfHanoi
from .._errors import ReadError, TooLargeError
from .._generator import MoveGenerator

SHORT = 4096  # fewer lines than this are read as one text, so that fences and JSON work


def form_of(moves: Any) -> tuple[str, Any]:
    if isinstance(moves, os.PathLike):
        with Path(moves).open("rb") as file:
            return form_of(file)
    if hasattr(moves, "read"):
        moves = _contents(moves)
    elif hasattr(moves, "to_csv"):  # a data frame
        moves = moves.to_csv(index=False)
    elif isinstance(moves, TowerOfHanoi):
        moves = moves.history
    if isinstance(moves, bytes | bytearray):
        moves = decode(bytes(moves))
    if isinstance(moves, str):
        text = moves.removeprefix("\ufeff")
        return "text", text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
    if hasattr(moves, "dtype") and getattr(moves, "ndim", 0) > 0:
        parts = (moves[start : start + SHORT].tolist() for start in range(0, len(moves), SHORT))
        if moves.ndim == 2 and moves.dtype.kind in "iu":
            return "places", chain.from_iterable(parts)
        moves = chain.from_iterable(parts)
    if isinstance(moves, Mapping):
        return "text", _as_json(moves, None)
    if not isinstance(moves, Iterable) or isinstance(moves, Set):
        advice = "; to judge a function, use grade()" if callable(moves) else ""
        kind = "None" if moves is None else f"a {type(moves).__name__}"
        raise TypeError(f"moves must be text, a Path or a list of moves, not {kind}{advice}")
    if isinstance(moves, Moves):
        moves._refuse_too_many()
    elif isinstance(moves, MoveGenerator):
        moves.__length_hint__()  # refuses too many at once
    return _form_of_items(moves)


def _form_of_items(moves: Iterable[Any]) -> tuple[str, Any]:
    rest = iter(moves)
    head = list(islice(rest, 1))
    items = moves if isinstance(moves, list | tuple) else chain(head, rest)
    if not head or _is_plain_move(head[0]):
        return "tuples", items
    if not isinstance(head[0], str | bytes):
        return "items", (_as_json(item, number) for number, item in enumerate(items, 1))
    lines = (_as_line(item) for item in items)
    head = list(islice(lines, SHORT))
    return form_of("\n".join(head)) if len(head) < SHORT else ("lines", chain(head, lines))


def _is_plain_move(item: object) -> bool:
    if not isinstance(item, tuple | list) or len(item) not in (2, 3):
        return False
    has_order = getattr(item, "_fields", None) in (None, ("disc", "source", "target"))
    are_labels = all(isinstance(part, str) or hasattr(part, "__index__") for part in item)
    return has_order and are_labels and not (len(item) == 3 and isinstance(item[0], str))


def _as_line(item: object) -> str:
    line = decode(item) if isinstance(item, bytes) else str(item)
    return line.rstrip("\r\n").encode(errors="replace").decode()


def _as_json(item: object, number: int | None) -> str:
    def plain(value: Any) -> object:
        if isinstance(value, Mapping):
            return dict(value)
        if hasattr(value, "tolist"):
            return value.tolist()
        if isinstance(value, Sequence):
            return list(islice(value, SHORT))
        if isinstance(value, Enum):
            return value.name
        if not getattr(value, "__dict__", None) or callable(value):
            raise TypeError(f"it is a {type(value).__name__}")
        return vars(value)

    try:
        return json.dumps(item._asdict() if hasattr(item, "_asdict") else item, default=plain)
    except (TypeError, ValueError, RecursionError) as error:
        place = f"line {number}: " if number else ""
        raise ReadError(f"{place}this is no move and no board: {error}", number) from None


def _contents(file: Any) -> str | bytes:
    try:
        pieces: Iterator[Any] = iter(lambda: file.read(1 << 20) or None, None)
        kept = list(islice(pieces, (TEXT_LIMIT >> 20) + 1))
    except UnicodeDecodeError as error:
        raise ReadError(f"the file is not {error.encoding}; pass its Path instead") from None
    if sum(map(len, kept)) > TEXT_LIMIT:
        raise TooLargeError("the file is too long: the limit is 256 MiB; pass its lines instead")
    return kept[0][:0].join(kept) if kept else ""


def decode(data: bytes) -> str:
    """UTF-8, UTF-16 with a byte order mark, or Windows-1252."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    if b"\0" in data:
        raise ReadError("this is not a text file; save it as plain text or CSV, in UTF-8")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")
