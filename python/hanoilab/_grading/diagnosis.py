"""Saying why a run failed: what happened and what was needed, never the corrected code."""

import dis
import inspect
import linecache
from collections import Counter
from collections.abc import Iterator

from .._commentary import count, spell
from .._core import Puzzle, Report, solve
from .._errors import HanoiError
from .calling import name_of
from .record import Call, Place, brief, printable
from .runs import Run, channels_used

_VERBS = {
    "print": "print",
    "return": "return",
    "yield": "yield",
    "append": "append",
    "towers": "make",
}


def explain(run: Run, output: str | None = None) -> list[str]:
    """The paragraphs that explain a failed run. The board, if there is one, is not among them."""
    lines = _stopped(run) or _raised(run) or _moveless(run, output) or _misplayed(run)
    opening = f"With {count(run.puzzle.discs, 'disc')}, {lines[0]}"
    return [opening, *lines[1:]]


def board(run: Run) -> str | None:
    is_about_moves = run.report is not None and not (
        run.record.stop or run.record.error or run.record.borrowed
    )
    return run.report._board if run.report is not None and is_about_moves else None


def _quote(place: Place | None) -> list[str]:
    return [f"    {place.source}"] if place and place.source else []


def _origin(place: Place) -> list[str]:
    """The line that made a move, after the line that made its call."""
    call = place.call
    site = [("called", Place(call.parent, call.site, 0))] if call.parent else []
    lines = [*site, ("moved", place)]
    return [
        f"    {verb} on line {at.line}{': ' * bool(at.source)}{at.source}" for verb, at in lines
    ]


def _stopped(run: Run) -> list[str]:
    record, name = run.record, name_of(run.convention.function)
    end = record.end
    where = f"{end.call} on line {end.line}" if end else name
    if record.borrowed:
        return [
            f"{name} used hanoilab's own {record.borrowed}. It has to find the moves by itself."
        ]
    match record.stop:
        case "input":
            why = "Nobody can type while it is graded; it gets all it needs through its parameters."
            return [f"{where} waits for input().", *_quote(end), why]
        case "exit":
            return [f"{where} ends the whole program. It should only return.", *_quote(end)]
        case "depth" if end:
            return _bottomless(end.call)
        case "lines" | "output" | "depth":
            return _endless(run)
    return []


def _bottomless(deepest: Call) -> list[str]:
    chain = [deepest]
    while chain[-1].parent:
        chain.append(chain[-1].parent)
    code = Counter(call.code for call in chain).most_common(1)[0][0]
    chain = [call for call in reversed(chain) if call.code is code]
    late, later = chain[len(chain) // 2], chain[len(chain) * 3 // 4]
    counter = next((k for k, v in chain[0].arguments.items() if type(v) is int), None)
    values = [call.arguments.get(counter or "") for call in (late, later)]
    cause = "Each call has to get closer to a base case, which makes no further call."
    if isinstance(values[0], int) and isinstance(values[1], int):
        if values[1] < values[0]:
            cause = (
                f"{counter} falls below 0, so no base case stops it. For the smallest {counter} "
                "it has to return without calling itself again."
            )
        else:
            cause = (
                f"{counter} never shrinks, so the base case is never reached. "
                "Each call has to pass on fewer discs."
            )
    shown = ", then ".join(map(str, chain[:3]))
    site = Place(later.parent or later, later.site, 0)
    return [
        f"{later.name} calls itself without end on line {later.site}: {shown}, and so on.",
        *_quote(site),
        cause,
    ]


def _endless(run: Run) -> list[str]:
    record, name = run.record, name_of(run.convention.function)
    busiest = Counter(
        step.call for step in record.steps[-20_000:] if step.kind == "line"
    ).most_common(1)
    stopped = f"was stopped after {count(record.lines, 'line')}"
    if not busiest or busiest[0][1] < 50:
        return [f"{name} does far more work than the puzzle needs, and {stopped}."]
    call = busiest[0][0]
    first = min(
        step.line for step in record.steps[-5_000:] if step.call is call or step is record.steps[-1]
    )
    cause = "Something inside a loop has to bring its end closer."
    return [
        f"{call} never finishes: the loop on line {first} goes round and round. It {stopped}.",
        *_quote(Place(call, first, 0)),
        cause,
    ]


def _raised(run: Run) -> list[str]:
    error, end = run.record.error, run.record.end
    if error is None:
        return []
    where = f"{end.call} on line {end.line}" if end else name_of(run.convention.function)
    try:
        message = printable(str(error), 200)
    except Exception:
        message = ""
    lines = [f"{where} raised {type(error).__name__}{': ' * bool(message)}{message}", *_quote(end)]
    if "NoneType" in message and end:
        empty = (
            c
            for c in run.record.calls
            if c.parent is end.call and c.has_returned and c.result is None
        )
        lines += [
            f"{call} returned nothing (None). Every way through it needs a return."
            for call in empty
        ][:1]
    return lines


def _moveless(run: Run, output: str | None) -> list[str]:
    if run.report is not None:
        return []
    record, name = run.record, name_of(run.convention.function)
    top = record.calls[0] if record.calls else name
    used = channels_used(run)
    if output and used and output not in used:
        return [f"{top} {_VERBS[used[0]]}s its moves, but it has to {output} them."]
    if cause := next(_causes(run), None):
        return [f"{top} gives no moves that can be read.", *cause]
    if run.unreadable:
        return [f"the moves of {top} cannot be read: {str(run.unreadable).split('. If')[0]}."]
    if record.result is None and (record.appended or record.origins):
        return [
            f"{top} collects moves in a list, but nothing is returned. "
            "The list has to be returned at the end."
        ]
    got = "nothing is returned" if record.result is None else f"it returns {brief(record.result)}"
    if record.yielded is not None:
        got = "it yields nothing"
    return [
        f"{top} makes no move: {got}, and nothing is printed. "
        f"It has to {output or 'print, return or yield'} each move."
    ]


def _misplayed(run: Run) -> list[str]:
    report = run.report
    assert report is not None
    headline = report._headline.split(" The first detour")[0].split("; if ")[0].rstrip(".")
    headline = headline.replace("Not solved", "the puzzle is not solved").replace(
        "Solved", "it is solved"
    )
    if report.error:
        headline = f"move {report.moves.length + 1:,} is illegal: {report.error}"
    lines = [f"{headline}."]
    if cause := next(_causes(run), None):
        return lines + cause
    if report.error and (place := run.place_of(report.moves.length)):
        lines += [f"It was made by {place.call}:", *_origin(place)]
    if (index := report.first_detour) is not None:
        place = run.place_of(index)
        lead = "The first detour is" if report.verdict == "wasteful" else "It first went wrong at"
        took = f"{place.call if place else 'it'} took {spell(report.moves[index])}"
        lines += [f"{lead} move {index + 1:,}: {took}, {_needed(report, index)}."]
        lines += _origin(place) if place else []
    elif not report.error and report.moves and (place := run.place_of(report.moves.length - 1)):
        lines += [f"No move follows this one, made by {place.call}:", *_origin(place)]
    return lines


def _needed(report: Report, index: int) -> str:
    puzzle, made = report.puzzle, report.moves[index]
    try:
        rest = solve(
            Puzzle(start=report.moves.position_after(index), goal=puzzle.goal, rules=puzzle.rules)
        )
    except HanoiError:
        return "which does not bring the goal closer"
    if not rest:
        return "although the puzzle was solved already"
    if rest[0].disc == made.disc:
        return f"but the shortest way needs it on {rest[0].target}"
    return f"but it was the turn of disc {rest[0].disc}"


def _causes(run: Run) -> Iterator[list[str]]:
    """Faults that are plain from the run, whatever the moves look like."""
    record, function = run.record, run.convention.function
    if run.kept is not None:
        yield [
            "The list that it returns still holds the moves of an earlier call. A default such as "
            "moves=[], or a global list, is made only once; each new puzzle needs a new list."
        ]
    if place := _unused_generator(run):
        yield [
            f"The call on line {place.line} only makes a generator, which is never iterated, so "
            "its moves never come out. Each of them has to be yielded in turn.",
            *_quote(place),
        ]
    hits = function.cache_info().hits if hasattr(function, "cache_info") else 0
    if run.channel != "return" and (hits or _repeats_in_silence(run)):
        yield [
            "A cache answers a repeated call without running it, so the moves of that call are "
            "swallowed. A cache keeps only what a function returns, not what it prints."
        ]
    kept = {id(output.value) for output in run.outputs}
    for call in record.calls if run.channel == "return" else []:
        if (
            call.parent
            and call.code is call.parent.code
            and type(call.result) is list
            and call.result
            and id(call.result[0]) not in kept
        ):
            site = Place(call.parent, call.site, 0)
            yield [
                f"{call} returns moves to line {site.line}, but they are thrown away there.",
                *_quote(site),
            ]


def _unused_generator(run: Run) -> Place | None:
    """A line that names a generator function, in a call in which no generator starts."""
    space = getattr(inspect.unwrap(run.convention.function), "__globals__", {})
    started = {(call.parent, call.site) for call in run.record.calls}
    naming: dict[object, set[int | None]] = {}
    for kind, call, line in run.record.steps[:5_000]:
        if call.code not in naming:
            is_generator = bool(call.code.co_flags & inspect.CO_GENERATOR)
            naming[call.code] = {
                load.positions and load.positions.lineno
                for load in dis.get_instructions(call.code)
                if load.opname in ("LOAD_GLOBAL", "LOAD_DEREF", "LOAD_ATTR", "LOAD_METHOD")
                and (
                    inspect.isgeneratorfunction(space.get(load.argval))
                    or (is_generator and load.argval == call.name)
                )
            }
        text = linecache.getline(call.code.co_filename, line)
        if (
            kind == "line"
            and line in naming[call.code]
            and (call, line) not in started
            and " = " not in text
        ):
            return Place(call, line, 0)
    return None


def _repeats_in_silence(run: Run) -> bool:
    """Whether the same call gives moves one time and none the next."""
    givers = set()
    for place in run.places():
        givers.add(place and place.call)
    loud = {str(call) for call in givers if call}
    return (
        any(str(call) in loud and call not in givers for call in run.record.calls[:5_000])
        and not (run.report and run.report.error and run.report.moves.length < 1)
        and len(run.places()) >= len(run.outputs)
    )
