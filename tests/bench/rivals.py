"""Other packages, each on the job that it is made for."""

import os
import sys

from measure import faster, loop, race

import hanoilab as hl


def rows():
    sys.path.append(os.environ["RIVALS"])
    import hanoi
    import hanoi_python_solver
    import k_peg_hanoi

    ours, theirs = race(lambda: loop(hl.moves(20)), lambda: loop(hanoi.hanoi(20)), rounds=3)
    yield faster("Looping over 20 discs", ours, "hanoi-viz 0.3.8", theirs)

    ours, theirs = race(
        lambda: loop(hl.moves(100, pegs=4)),
        lambda: loop(k_peg_hanoi.hanoi(100, [0, 1, 2, 3])),
        rounds=3,
    )
    yield faster("Looping over 100 discs on 4 pegs", ours, "k-peg-hanoi 0.2.5", theirs)

    # The letters read the same both ways, whichever disc their notation begins with.
    goal = [[6, 3], [8, 5, 4, 1], [7, 2]]
    jobs = (
        lambda: list(hl.moves(goal=goal)),
        lambda: hanoi_python_solver.Hanoi(8).pathToSolution("BCABBACB")["moves"],
    )
    assert len(jobs[0]()) == len(jobs[1]())
    ours, theirs = race(*jobs, rounds=3)
    yield faster("8 discs to a scrambled goal", ours, "hanoi-python-solver 1.1.0", theirs)
