"""Other rules, other starts, more pegs."""

from itertools import permutations

from measure import faster, loop, peak_mib, race, within
from plain import distances, layout

import hanoilab as hl


def rows():
    for what, puzzle in {
        "Adjacent, 13 discs": hl.Puzzle(13, rules="adjacent"),
        "Cyclic, 14 discs": hl.Puzzle(14, rules="cyclic"),
        "Scrambled, 21 discs": hl.random_puzzle(21, seed=1, length=2**20),
        "Four pegs, 136 discs": hl.Puzzle(136, pegs=4),
    }.items():
        ours, classic = race(lambda p=puzzle: loop(hl.moves(p)), lambda: loop(hl.moves(20)))
        yield within(f"{what}, a move", ours / len(hl.solve(puzzle)), "classic", classic / 2**20, 2)

    # Nearly a tower, which is as far as positions get from each other, but not Frame-Stewart's.
    start, goal = layout([1] + [0] * 8, 4), layout([3] * 9, 4)
    rules = list(permutations(range(4), 2))
    ours, plain = race(
        lambda: hl.solve(start=start), lambda: distances(start, rules, goal), rounds=3
    )
    yield faster("Search, 9 discs on 4 pegs", ours, "breadth-first search", plain, 100)

    near = hl.Puzzle(
        start=layout([1, 2] + [1] * 11 + [0], 4), goal=layout([2, 1] + [1] * 11 + [3], 4)
    )
    ours, table = race(lambda: hl.solve(near), lambda: b"x" * 4**14)
    yield faster(
        f"Search, {len(hl.solve(near))} moves of 14 discs", ours, "filling its table", table
    )

    for rules in "classic", "cyclic":
        peak = peak_mib(f"hl.solve(start={layout([1] + [0] * 13, 4)}, rules={rules!r})")
        yield (
            f"Memory, searching 14 discs on 4 pegs, {rules}",
            f"{peak:.0f} MiB",
            "",
            "",
            "under 1 GiB",
        )
