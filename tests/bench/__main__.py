"""Runs the benchmarks and prints a Markdown table for each."""

import importlib
import platform
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parent.parent))

print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}")
for name in sys.argv[1:] or ["solving", "variants", "judging"]:
    print(f"\n| {name.capitalize()} | hanoilab | Beside | Ratio | Target |")
    print("| --- | --- | --- | --- | --- |")
    for row in importlib.import_module(name).rows():
        print("|", " | ".join(row), "|", flush=True)
