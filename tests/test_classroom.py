"""`hanoilab grade` and `hanoilab check`."""

import csv
import json
from pathlib import Path

import pytest

RIGHT = """
def hanoi(n, a, b, c):
    if n:
        hanoi(n - 1, a, c, b)
        print(a, "->", c)
        hanoi(n - 1, b, a, c)
"""
CAUSES = {
    19: "no base case",
    24: "never iterated",
    27: "earlier call",
    32: "the loop on line 2",
    34: "on line 6 raised TypeError",
    127: "cache",
    128: "never shrinks",
    129: "never shrinks",
    134: "Syntax error on line 2",
    136: "nothing is returned",
    137: "nothing is returned",
    138: "thrown away",
    139: "the number 1, but no moves",
    140: "never iterated",
    145: "never finishes",
    163: "cache",
    164: "cache",
    165: "f-string",
    166: "becomes one item",
    167: "2 discs in place of 1",
    168: "disc 2 on the smaller disc 1",
    169: "thrown away",
    170: "no discs to move",
    171: "Line 4 gives 'Move disk 1 to C'",
    172: "belongs to that one call",
    173: "the loop on line 2",
}


def marks(cli, tmp_path, *arguments):
    result = cli("grade", *arguments, "--csv", "marks.csv")
    data = (tmp_path / "marks.csv").read_bytes()
    assert data.startswith(b"\xef\xbb\xbffile,function,status,passed_count,message\r\n")
    rows = list(csv.DictReader(data.decode("utf-8-sig").splitlines(keepends=True)))
    assert (result.returncode, result.stderr) == (
        any(row["status"] != "passed" for row in rows),
        "",
    )
    return {Path(row["file"]).name: row for row in rows}


@pytest.mark.parametrize("folder", ["students", "more/students"])
def test_the_samples_get_their_labels(cli, tmp_path, data, folder):
    rows = marks(cli, tmp_path, data / folder, "--optimal")
    for name, case in json.loads((data / folder / "expected.json").read_text()).items():
        row = rows.pop(name)
        assert (row["status"] == "passed") == case["correct"], row
        assert row["function"] == case["function"] or row["status"] == "unreadable"
        assert int(row["passed_count"]) == (case["smallest_failing_discs"] or 9) - 1
        assert CAUSES.get(int(name[8:-3]), "") in row["message"]
    assert not rows


def test_one_bad_file_never_costs_another_its_row(cli, tmp_path):
    cells = ["%%time\n" + RIGHT, "!pip install x", "not Python at all", "hanoi(99, 1, 2, 3)"]
    notebook = {"cells": [{"cell_type": "code", "source": cell.splitlines(True)} for cell in cells]}
    files = {
        "=sum(1).py": (RIGHT + "while True: pass", "passed"),
        "deep/er/book.ipynb": (json.dumps(notebook), "passed"),
        "exits.py": (
            "import sys\nsys.exit()\nif __name__ == '__main__':" + RIGHT.replace("\n", "\n "),
            "passed",
        ),
        "hangs.py": ("import threading\ndef hanoi(n): threading.Event().wait()", "timeout"),
        "crashes.py": ("import os\ndef hanoi(n): os._exit(0)", "failed"),
        "escapes.py": ("def hanoi(n): raise Exception('\\x1b[2J')", "failed"),
        "binary.py": ("\0\0", "unreadable"),
        "empty.py": ("", "unreadable"),
        "broken.ipynb": ("{", "unreadable"),
    }
    for name, (source, _) in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(source)
    rows = marks(cli, tmp_path, ".", "--timeout", 8, "--max-discs", 3)
    expected = {Path(name).name.replace("=", "'="): status for name, (_, status) in files.items()}
    assert {name: row["status"] for name, row in rows.items()} == expected
    assert "\x1b" not in rows["escapes.py"]["message"]


def test_scripts_that_read_the_count(cli, tmp_path):
    (tmp_path / "a.py").write_text(
        RIGHT + "n = int(input('Discs? '))\nprint(2**n - 1)\nhanoi(n, 1, 2, 3)\nexit()"
    )
    (tmp_path / "b.py").write_text(RIGHT + "hanoi(int(open(0).read()), 1, 3, 2)")
    rows = marks(cli, tmp_path, "a.py", "b.py", "--stdin")
    assert (rows["a.py"]["status"], "ends on 2" in rows["b.py"]["message"]) == ("passed", True)


def test_the_function_can_be_named(cli, tmp_path):
    (tmp_path / "a.py").write_text(RIGHT + "def other(n): pass")
    statuses = [
        marks(cli, tmp_path, "a.py", "--function", f)["a.py"]["status"]
        for f in ("hanoi", "other", "x")
    ]
    assert statuses == ["passed", "failed", "unreadable"]


@pytest.mark.parametrize(
    "arguments",
    [
        "grade nowhere",
        "grade .",
        "grade . --signature x",
        "check - --discs 2",
        "check x --discs 2",
        "check -",
    ],
)
def test_a_wrong_call_is_one_line(cli, arguments):
    result = cli(*arguments.split())
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)


def test_check_tells_its_verdict_by_exit_code_and_json(cli):
    assert cli("check", "-", "--discs", 1, stdin="A B\nB C").returncode == 0
    assert cli("check", "-", "--discs", 1, "--optimal", stdin="A B\nB C").returncode == 1
    assert "--goal B accepts it" in cli("check", "-", "--discs", 1, stdin="A B").stdout
    facts = json.loads(cli("check", "-", "--discs", 2, "--json", stdin="A C\nA C").stdout)
    assert facts.pop("message").startswith("Move 2 is illegal")
    assert facts == {
        "passed": False,
        "verdict": "illegal",
        "shortest": 3,
        "first_detour": 0,
        "notes": [],
        "discs": 2,
        "pegs": ["A", "B", "C"],
        "moves": 1,
        "position": [[2], [], [1]],
        "error": {"reason": "larger_on_smaller", "disc": 2, "source": "A", "target": "C"},
    }
