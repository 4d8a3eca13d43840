"""Running a function on puzzles until one fails, in the way that suits it best."""

from collections.abc import Callable, Sequence
from typing import Any

from .._core import Puzzle
from .calling import ADVICE, LABELS, Convention, convention_of
from .runs import Run

Runner = Callable[[Convention, Puzzle], Run]

_CHANNELS = {
    "print": "what it prints",
    "return": "what it returns",
    "yield": "what it yields",
    "append": "what it appends to a list",
    "towers": "what it does to its towers",
}


def attempt(
    function: Callable[..., Any],
    puzzles: Sequence[Puzzle],
    signature: list[str] | None,
    run: Runner,
) -> tuple[list[Run], list[str]]:
    """The runs up to and including the first that fails, and what was worked out."""
    tries: list[tuple[list[Run], bool]] = []
    for convention in convention_of(function, puzzles, signature).ways():
        convention, runs, is_sure = _find_ends(convention, puzzles[0], run)
        for puzzle in puzzles[len(runs) :]:
            if runs and not runs[-1].passed:
                break
            runs.append(run(convention, puzzle))
        tries.append((runs, is_sure))
        if not _may_be_our_fault(runs[-1]):
            break
    runs, is_sure = max(tries, key=lambda tried: _merit(tried[0]))

    convention, notes = runs[-1].convention, []
    pegs = "" if convention.pegs is LABELS else f", with the pegs as {convention.pegs.name}"
    if not signature or pegs:
        notes.append(f"It was called as {convention}{pegs}.")
    if not is_sure:
        notes.append(f"Its parameters do not say which peg is which. {ADVICE}")
    channel = next((each.channel for each in reversed(runs) if each.channel), None)
    notes += [f"The moves were read from {_CHANNELS[channel]}."] if channel else []
    return runs, notes


def _find_ends(
    convention: Convention, first: Puzzle, run: Runner
) -> tuple[Convention, list[Run], bool]:
    """Where the names say nothing, a run with one disc shows the source and the target."""
    if not convention.has("peg"):
        return convention, [], True
    count = sum(role in ("source", "spare", "target", "peg") for _, role in convention.roles)
    usual = convention.with_ends(0, count - 1)
    one_disc = Puzzle(1, pegs=first.pegs)
    probe = run(usual, one_disc)
    if probe.passed:
        return usual, [probe] if first == one_disc else [], True
    # The pegs were handed over in their order, so a peg's place is its parameter's place.
    labels = list(convention.pegs.labels(one_disc))
    if (probe.report and probe.report.passed) or probe.report is None:
        return (
            usual,
            [probe] if first == one_disc or probe.record.stop else [],
            probe.report is not None,
        )
    error, moves = probe.report.error, probe.report.moves
    ends = (
        (moves[0].source, moves[-1].target)
        if moves
        else (error.source, error.target)
        if error
        else ()
    )
    places = [min(labels.index(end), count - 1) for end in ends if end in labels]
    if len({*places}) < 2:
        return usual, [], False
    return convention.with_ends(*places), [], True


def _may_be_our_fault(run: Run) -> bool:
    """Whether other pegs might do better: numbers for labels, say, or lists."""
    record = run.record
    is_plainly_wrong = run.report is not None and run.convention.pegs is LABELS and not record.error
    return not (run.passed or record.stop or record.borrowed or is_plainly_wrong)


def _merit(runs: list[Run]) -> tuple[int, bool, bool]:
    last = runs[-1]
    if last.convention.pegs.is_top_first and not last.passed:
        return -1, False, False  # too unusual to be assumed of a function that fails
    is_misfit = (
        isinstance(last.record.error, TypeError | AttributeError) or last.unreadable is not None
    )
    return sum(run.passed for run in runs), not is_misfit, last.report is not None
