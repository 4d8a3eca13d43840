"""The puzzle in plain, slow Python: what the tests and the benchmarks hold hanoilab against."""

from collections import deque
from itertools import permutations, product


def recursion(n, source="A", spare="B", target="C"):
    if n > 0:
        yield from recursion(n - 1, source, target, spare)
        yield n, source, target
        yield from recursion(n - 1, spare, source, target)


def replay(puzzle, moves):
    """The towers after the moves, each of which must be legal."""
    towers, rules = {peg: list(discs) for peg, discs in puzzle.start.items()}, set(puzzle.rules)
    for disc, source, target in moves:
        assert (source, target) in rules
        assert towers[source].pop() == disc
        assert not towers[target] or towers[target][-1] > disc
        towers[target].append(disc)
    return list(towers.values())


def distances(start, rules, goal=None):
    """Breadth-first search over tuples of towers; it stops at `goal`, if there is one."""
    found, queue = {start: 0}, deque([start])
    while queue and goal not in found:
        towers = queue.popleft()
        for a, b in rules:
            if towers[a] and (not towers[b] or towers[b][-1] > towers[a][-1]):
                after = list(towers)
                after[a], after[b] = towers[a][:-1], towers[b] + towers[a][-1:]
                if (after := tuple(after)) not in found:
                    found[after] = found[towers] + 1
                    queue.append(after)
    return found


def layout(places, pegs):
    """The towers in which disc 1 is on places[0], disc 2 on places[1], and so on."""
    discs = range(len(places), 0, -1)
    return tuple(tuple(d for d in discs if places[d - 1] == peg) for peg in range(pegs))


def layouts(discs, pegs):
    return [layout(places, pegs) for places in product(range(pegs), repeat=discs)]


def three_peg_rules():
    pairs = list(permutations(range(3), 2))
    return [[p for bit, p in enumerate(pairs) if bits >> bit & 1] for bits in range(64)]
