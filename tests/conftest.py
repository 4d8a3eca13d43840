import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("quick", derandomize=True, database=None, deadline=None, max_examples=100)
settings.register_profile("long", database=None, deadline=None, max_examples=1_500)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))


@pytest.fixture
def data():
    return Path(__file__).parent / "data"


@pytest.fixture
def cli(tmp_path):
    """Runs `python -m hanoilab` in an empty folder, on a console of 80x24."""

    def run(*arguments, stdin="", encoding="utf-8", **environment):
        usual = {"COLUMNS": "80", "LINES": "24", "PYTHONIOENCODING": encoding}
        return subprocess.run(
            [sys.executable, "-m", "hanoilab", *map(str, arguments)],
            input=stdin,
            capture_output=True,
            encoding=encoding,
            cwd=tmp_path,
            env=os.environ | usual | environment,
        )

    return run
