"""Marking a class: each submission in a process of its own, on all cores."""

import multiprocessing
import os
import signal
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import wait
from pathlib import Path
from typing import Any, NamedTuple

from .grading import Grade, grade
from .record import printable
from .submission import Submission, UnreadableError

MEMORY = 2 << 30  # for each process, so that one submission cannot starve the rest
MOST_CANDIDATES = 4


class Mark(NamedTuple):
    file: str
    function: str
    status: str
    passed_count: int
    message: str


@dataclass(frozen=True)
class Task:
    function: str | None
    reads_stdin: bool
    timeout: float
    options: dict[str, Any]  # for grade()


def submissions(paths: Sequence[str]) -> list[Path]:
    found: list[Path] = []
    for path in map(Path, paths):
        path.stat()  # a wrong path is the teacher's slip, and no student's
        inside = (
            p
            for p in sorted(path.rglob("*"))
            if p.suffix.lower() in (".py", ".ipynb") and not p.is_dir()
        )
        hidden = (".", "__MACOSX", "__pycache__")
        found += (
            [
                p
                for p in inside
                if not any(part.startswith(hidden) for part in p.relative_to(path).parts)
            ]
            if path.is_dir()
            else [path]
        )
    return list(dict.fromkeys(found))


def mark_all(files: Sequence[Path], task: Task) -> Iterator[Mark]:
    """A mark for each file, whatever happens to it, as the marks come in."""
    context: Any = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    waiting, running = list(reversed(files)), dict[Any, tuple[Any, Path, float]]()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        try:
            while waiting or running:
                while waiting and len(running) < (cores or 1):
                    ours, theirs = context.Pipe(duplex=False)
                    process = context.Process(
                        target=_work, args=(waiting[-1], task, scratch, theirs)
                    )
                    process.start()
                    theirs.close()
                    running[ours] = process, waiting.pop(), time.monotonic() + task.timeout
                ready = wait(running, min(end for _, _, end in running.values()) - time.monotonic())
                for pipe, (process, file, end) in list(running.items()):
                    if pipe in ready or time.monotonic() >= end:
                        mark = _receive(pipe, file, task)
                        _end(process)
                        del running[pipe]
                        yield mark
        finally:
            for process, _, _ in running.values():
                _end(process)


def _receive(pipe: Any, file: Path, task: Task) -> Mark:
    with pipe:
        if not pipe.poll():
            return Mark(
                str(file),
                task.function or "",
                "timeout",
                0,
                f"Still running after {task.timeout:g} seconds, and stopped.",
            )
        try:
            return Mark(str(file), *pipe.recv())
        except EOFError:
            return Mark(
                str(file),
                task.function or "",
                "failed",
                0,
                "It ended or crashed Python before it could be graded.",
            )


def _end(process: Any) -> None:
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)  # with whatever it started
    process.kill()
    process.join()
    process.close()


def _work(file: Path, task: Task, scratch: str, pipe: Any) -> None:
    if sys.platform != "win32":
        import resource

        os.setsid()
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
    for stream in range(3):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    file = file.absolute()
    sys.path.append(str(file.parent))
    sys.dont_write_bytecode = True
    os.chdir(tempfile.mkdtemp(dir=scratch))
    try:
        name, result, faults = _grade(Submission.read(file), task)
        message = "\n".join([str(result), *(faults if not result else [])])
        pipe.send((name, "passed" if result else "failed", result.passed_count, message))
    except UnreadableError as error:
        pipe.send((task.function or "", "unreadable", 0, str(error)))
    except BaseException as error:
        pipe.send(
            (
                task.function or "",
                "failed",
                0,
                f"Grading ended with {type(error).__name__}: {printable(str(error), 200)}",
            )
        )


def _grade(submission: Submission, task: Task) -> tuple[str, Grade, list[str]]:
    if task.reads_stdin and submission.syntax_error:
        raise UnreadableError(submission.syntax_error)
    if task.reads_stdin:
        options: dict[str, Any] = task.options | {"signature": "n", "output": "print"}
        return (
            "",
            grade(submission.script(), **options),
            [],
        )
    names = submission.candidates()[:MOST_CANDIDATES]
    if task.function:
        names = [
            task.function,
            *(name for name in submission.candidates() if name.endswith(f".{task.function}")),
        ]
    results = []
    for name in names:
        function, faults = submission.function(name)
        if function:
            results.append((name, grade(function, **task.options), faults))
            if results[-1][1]:
                return results[-1]
    if not results:
        wanted = f"function called {task.function}" if task.function else "function with parameters"
        raise UnreadableError(
            submission.syntax_error
            or f"There is no {wanted}. A script that reads the count needs --stdin."
        )
    return results[0]
