"""Runs cells in a Jupyter kernel of this environment, and uses each extra there."""

import sys

from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

WIDGET = "application/vnd.jupyter.widget-view+json"

# Each cell, a type of output that it must give, and something in that output.
CELLS = [
    ("import sys, hanoilab as hl; sys.prefix", "text/plain", sys.prefix),
    ("hl.Puzzle(3)", "text/html", "data:image/svg+xml"),
    ("hl.solve(3)", "text/html", "hanoilab-player"),
    ("hl.animate(3)", "text/html", "hanoilab-player"),
    ("hl.trace(discs=3)", "text/html", "hanoilab-stepper"),
    ("hl.play(3)", WIDGET, "model_id"),
    ("hl.solve(2).save('it.gif'); open('it.gif', 'rb').read(3)", "text/plain", "GIF"),
    ("hl.solve(3).to_numpy().shape", "text/plain", "(7, 3)"),
    ("len(hl.state_graph(3).to_networkx())", "text/plain", "27"),
]


def main():
    notebook = new_notebook(cells=[new_code_cell(source) for source, _, _ in CELLS])
    NotebookClient(notebook, timeout=300).execute()
    for cell, (source, kind, part) in zip(notebook.cells, CELLS, strict=True):
        shown = [output.get("data", {}).get(kind, "") for output in cell.outputs]
        assert any(part in each for each in shown), f"{source} gave {cell.outputs}"
    print("The displays and the extras work in a Jupyter kernel")


if __name__ == "__main__":
    main()
