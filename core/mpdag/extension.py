"""Finding one DAG that a PDAG represents, by removing sinks.

A node can be a sink if no arrow leaves it, and each of its undirected neighbours is adjacent to all
the other nodes that it is adjacent to: pointing its edges at it then makes no new unshielded
collider. Removing any such node keeps a PDAG extendable.

Source: Dor and Tarsi, "A Simple Algorithm to Construct a Consistent Extension of a Partially
Oriented Graph".
"""

from heapq import heappop, heappush

import numpy as np

from upton.core.formats.interchange import as_graph
from upton.core.graph import Graph
from upton.core.mpdag.draft import Arrow, Draft, NodeSets, with_arrows
from upton.core.mpdag.errors import NoDagError
from upton.core.mpdag.obstruction import obstruction
from upton.core.mpdag.order import check_pdag


def extension(g: Graph | str) -> Graph:
    """A DAG with the adjacencies, the unshielded colliders and the arrows of `g`.

    >>> extension(Graph("a -> b; b -- c"))
    Graph('a -> b; b -> c')

    Raises NoDagError, which gives the reason, if there is none.
    """
    g = as_graph(g)
    return with_arrows(g, extending_arrows(Draft(g)))


def is_extendable(g: Graph | str) -> bool:
    """Does `g` represent a DAG?

    >>> is_extendable(Graph("a -- b -- c -- d -- a"))
    False
    """
    g = as_graph(g)
    try:
        check_pdag(g)
    except NoDagError:
        return False
    return _remove_sinks(Draft(g)) is not None


def extending_arrows(draft: Draft) -> list[Arrow]:
    """A direction for each undirected edge of a new draft, which is left as it is."""
    check_pdag(draft.start)
    arrows = _remove_sinks(draft)
    if arrows is None:
        raise NoDagError(f"The graph represents no DAG: {obstruction(draft.start)}.")
    return arrows


def _remove_sinks(draft: Draft) -> list[Arrow] | None:
    g = draft.start
    if not len(g.lines):
        return []
    parents, adjacent = draft.parents, draft.adjacent
    starts, entries = g.parent_rows.starts.data, g.parent_rows.entries.data
    neighbours = NodeSets.of(g.neighbour_rows)
    child_counts = np.diff(g.child_rows.starts)
    children_left = child_counts.tolist()
    lines_left = np.diff(g.neighbour_rows.starts).tolist()
    childless = np.flatnonzero(child_counts == 0).tolist()
    # Trying nodes with few neighbours first spares a hub from being tested again and again.
    candidates: list[tuple[int, int]] = []
    passed: set[int] = set()
    arrows: list[Arrow] = []
    while len(arrows) < len(g.lines):
        if childless:
            v = childless.pop()
            if lines_left[v]:
                heappush(candidates, (lines_left[v], -v))
                continue
        elif candidates:
            count, v = heappop(candidates)
            v = -v
            if count != lines_left[v]:
                continue
            around = neighbours[v]
            if v not in passed:
                joined = around | parents[v]
                if not all(joined <= adjacent[w] for w in around):
                    continue
                # A twin passes too, which saves a clique from taking cubic time.
                passed.update(
                    w
                    for w in around
                    if lines_left[w] == count
                    and parents[w] == parents[v]
                    and neighbours[w] - around == {v}
                )
            for w in around:
                arrows.append((w, v))
                neighbours[w].remove(v)
                lines_left[w] -= 1
                if not children_left[w]:
                    childless.append(w)
            lines_left[v] = -1
        else:
            return None
        for parent in entries[starts[v] : starts[v + 1]]:
            children_left[parent] -= 1
            if not children_left[parent]:
                childless.append(parent)
    return arrows
