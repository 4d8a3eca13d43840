"""What users stored with any release still opens, and what they wrote against it still runs."""

import json
import pickle

import pytest
import released

import hanoilab as hl

pytestmark = pytest.mark.parametrize(
    "folder", sorted(released.FOLDER.iterdir()), ids=lambda f: f.name
)


def table(folder, name):
    return json.loads((folder / f"{name}.json").read_text())


def test_pickles_open(folder):
    values = pickle.loads((folder / "values.pickle").read_bytes())
    assert {call: released.facts(value) for call, value in values.items()} == table(
        folder, "values"
    )


def test_seeds_give_the_same_puzzles_and_ties_break_the_same_way(folder):
    solutions = table(folder, "solutions")
    assert {call: released.solved(call) for call in solutions} == solutions


@pytest.mark.parametrize("name", ["moves.txt", "moves.csv", "moves.json"])
def test_saved_files_are_read_and_written_as_before(folder, name, tmp_path):
    solution = eval(released.SAVED, dict(released.NAMES))
    assert hl.check(folder / name, 3).moves == solution
    solution.save(tmp_path / name)
    assert (tmp_path / name).read_bytes() == (folder / name).read_bytes()


def test_public_names_keep_their_parameters(folder):
    now = released.signatures()
    for name, before in table(folder, "signatures").items():
        assert now[name][: len(before)] == before, name
        assert all("=" in added for added in now[name][len(before) :]), name
