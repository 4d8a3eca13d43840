"""The lessons run as they are handed out, and their checks pass only with the answers filled in."""

import json
import re
from pathlib import Path

import notebooks
import pytest

LESSONS = sorted((Path(__file__).parent.parent / "docs" / "lessons").glob("*.ipynb"))


def tagged(cells, tag):
    return [cell for cell in cells if tag in cell["metadata"].get("tags", [])]


def has_passed(cell):
    [output] = cell["outputs"]
    return "".join(output.get("text") or output["data"]["text/plain"]).startswith(
        ("Right!", "Passed", "Solved")
    )


@pytest.mark.parametrize("is_answered", [False, True], ids=["blank", "answered"])
@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.stem)
def test_a_lesson_runs(lesson, is_answered, tmp_path):
    notebook = json.loads(lesson.read_text("utf-8"))
    assert not any(cell.get("outputs") for cell in notebook["cells"])
    page = (lesson.parent / "answers" / f"{lesson.stem}.md").read_text("utf-8")
    answers = dict(re.findall(r"(?ms)^## (\S+)\n\n```python\n(.*?)^```", page))
    for cell in tagged(notebook["cells"], "exercise") if is_answered else []:
        cell["source"] = answers[cell["id"]]
    (tmp_path / lesson.name).write_text(json.dumps(notebook))

    cells = notebooks.execute(tmp_path / lesson.name)
    assert [has_passed(cell) for cell in tagged(cells, "check")] == [is_answered] * len(answers)
