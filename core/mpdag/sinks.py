"""Orienting undirected edges by removing sinks.

A node can be a sink if no arrow leaves it, and each of its undirected neighbours is adjacent to all
the other nodes that it is adjacent to: pointing its edges at it then makes no new unshielded
collider. Removing any such node keeps a PDAG extendable.

Source: Dor and Tarsi, "A Simple Algorithm to Construct a Consistent Extension of a Partially
Oriented Graph".
"""

import numpy as np
from numpy.typing import NDArray

from upton.core.graph import Graph, Positions, Rows
from upton.core.kernel import Kernel

# A dense graph can be small and yet take long, so the kernel pauses to let itself be compiled.
PAIRS_PER_CALL = 100_000


def remove_sinks(g: Graph) -> tuple[Graph, Positions] | None:
    """A DAG that a PDAG represents, and a topological order of it; or None if there is none.

    The DAG's arrows are those of `g`, and then its lines, in their order.
    """
    size, lines = len(g.nodes), g.lines
    # Row 2v holds the neighbours of v, and row 2v + 1 its parents.
    pairs = np.concatenate([lines, lines[:, ::-1], g.arrows[:, ::-1]])
    pairs[:, 0] *= 2
    pairs[2 * len(lines) :, 0] += 1
    rows = Rows.of(2 * size, pairs)
    children = np.bincount(g.arrows[:, 0], minlength=size)
    # The nodes to try stand at the front, and the removed ones fill it from the back.
    order = np.arange(size, dtype=np.int32)
    scratch = np.zeros(6 * size, np.int32)
    to_try = left = size
    while to_try:
        to_try, left = _remove(*rows, children, order, scratch, to_try, left, PAIRS_PER_CALL)
    if left:
        return None
    place = scratch[:size].take(lines)
    pointed = np.where(place[:, :1] < place[:, 1:], lines, lines[:, ::-1])
    return g.rewired(np.concatenate([g.arrows, pointed])), order


@Kernel
def _remove(
    starts: Positions,
    entries: Positions,
    children: NDArray[np.intp],
    order: Positions,
    scratch: Positions,
    to_try: int,
    left: int,
    pairs: int,
) -> tuple[int, int]:
    size = len(order)
    # `place` counts from 1, and is 0 until the node is removed.
    place, tried, lost = scratch[:size], scratch[size : 2 * size], scratch[2 * size : 3 * size]
    # A test goes on from the pair at which it last failed, so a hub is not searched over and over.
    first, second = scratch[3 * size : 4 * size], scratch[4 * size : 5 * size]
    # A removed node, plus 1, that had the same adjacencies. What it passed needs no second test,
    # which saves a clique from taking cubic time.
    twin = scratch[5 * size :]
    while to_try and pairs > 0:
        to_try -= 1
        v = order[to_try]
        tried[v] = 1
        if children[v]:
            continue
        start, middle, end = starts[2 * v], starts[2 * v + 1], starts[2 * v + 2]
        i, j = start + first[v], second[v]
        while i < middle:
            w = entries[i]
            if not place[w] and not (twin[v] and _holds(starts, entries, 2 * twin[v] - 2, w)):
                j = max(j, i + 1)
                while j < end and (place[entries[j]] or _adjacent(starts, entries, w, entries[j])):
                    j += 1
                    pairs -= 1
                if j < end:
                    break
            i, j = i + 1, 0
        if i < middle:
            first[v], second[v] = i - start, j
            continue
        place[v] = left
        left -= 1
        order[left] = v
        for slot in range(start, end):
            w = entries[slot]
            if place[w]:
                continue
            if slot >= middle:
                children[w] -= 1
            else:
                degree = starts[2 * w + 2] - starts[2 * w] - lost[w]
                if not children[w] and degree == end - start - lost[v]:
                    twin[w] = v + 1
                lost[w] += 1
            if tried[w] and not children[w]:
                tried[w] = 0
                order[to_try] = w
                to_try += 1
    return to_try, left


def _adjacent(starts: Positions, entries: Positions, u: int, v: int) -> bool:
    return (
        _holds(starts, entries, 2 * u, v)
        or _holds(starts, entries, 2 * u + 1, v)
        or _holds(starts, entries, 2 * v + 1, u)
    )


def _holds(starts: Positions, entries: Positions, row: int, node: int) -> bool:
    low, high = starts[row], starts[row + 1]
    while low < high:
        middle = (low + high) >> 1
        if entries[middle] == node:
            return True
        if entries[middle] < node:
            low = middle + 1
        else:
            high = middle
    return False
