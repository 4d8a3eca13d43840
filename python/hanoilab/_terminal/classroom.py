"""`hanoilab grade`: the progress bar, the table and the CSV."""

import csv
import io
import sys
from argparse import Namespace
from collections import Counter
from contextlib import ExitStack
from pathlib import Path

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from rich.table import Table
from rich.text import Text

from .._core import defuse
from .._display.files import replacing
from .._grading.grading import grade
from .._grading.marking import Mark, Task, mark_all, submissions
from .._grading.record import printable
from .flags import UsageError, options
from .stage import can_redraw

STYLES = {"passed": "green", "failed": "red", "timeout": "yellow", "unreadable": "magenta"}


def grade_class(flags: Namespace) -> int:
    pegs, rules, _, _ = options(flags)
    settings = {
        name: getattr(flags, name) for name in ("max_discs", "optimal", "signature", "output")
    }
    task = Task(
        flags.function, flags.stdin, flags.timeout, settings | {"pegs": pegs, "rules": rules}
    )
    grade(lambda: None, **task.options)  # a wrong flag is refused now, and not once for each file
    if not 0 < task.timeout < 10**6:
        raise UsageError(f"--timeout must be a positive number of seconds, not {task.timeout:g}")
    if not (files := submissions(flags.paths)):
        raise UsageError(f"there is no .py or .ipynb file in {', '.join(flags.paths)}")

    console = Console(force_terminal=can_redraw(), force_jupyter=False, highlight=False)
    columns = (*Progress.get_default_columns()[:2], MofNCompleteColumn())
    bar = Progress(
        *columns,
        console=console,
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    )
    with ExitStack() as stack:
        sheet = stack.enter_context(replacing(Path(flags.csv))) if flags.csv else None
        by_file, counter = {}, bar.add_task("Grading", total=len(files))
        with bar if console.is_terminal else ExitStack():
            for mark in mark_all(files, task):
                by_file[mark.file] = mark
                bar.update(counter, advance=1, refresh=console.is_terminal)
        marks = [by_file[str(file)] for file in files]
        if sheet:
            sheet.write(_as_csv(marks).encode("utf-8-sig", "backslashreplace"))
    _summarise(marks, console)
    return int(any(mark.status != "passed" for mark in marks))


def _as_csv(marks: list[Mark]) -> str:
    text = io.StringIO()
    # Quoted throughout, as some spreadsheets would start a cell, and a formula, at a semicolon.
    text.write(",".join(Mark._fields) + "\r\n")
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    for file, function, status, passed_count, message in marks:
        names = [defuse(printable(name, 10_000)) for name in (file, function)]
        writer.writerow([*names, status, passed_count, defuse(message)])
    return text.getvalue()


def _summarise(marks: list[Mark], console: Console) -> None:
    rows = [
        [
            printable(mark.file, 200),
            printable(mark.function, 40),
            mark.status,
            str(mark.passed_count),
            "" if mark.message.endswith("a shortest way.") else mark.message.partition("\n")[0],
        ]
        for mark in marks
    ]
    titles = ["File", "Function", "Status", "Solved", "What happened"]
    if sys.stdout.isatty():
        table = Table(box=None, pad_edge=False)
        for title, most in zip(titles, [console.width // 3, 16, None, None, None], strict=True):
            table.add_column(
                title, overflow="fold", max_width=most, no_wrap=title in ("Status", "Solved")
            )
        for row in rows:
            table.add_row(
                *(Text(cell, STYLES[cell] if index == 2 else "") for index, cell in enumerate(row))
            )
        console.print(table)
    else:  # one line for each file, for grep
        widths = [max(map(len, column)) for column in zip(titles, *rows, strict=True)]
        for row in titles, *rows:
            print("  ".join(map(str.ljust, row, widths)).rstrip())
    if len(marks) == 1 and "\n" in marks[0].message:
        print(f"\n{marks[0].message}")
    tally = Counter(mark.status for mark in marks)
    print(f"\n{', '.join(f'{tally[status]} {status}' for status in STYLES if tally[status])}")
