"""From a DAG to its Markov equivalence class."""

import numpy as np
from numpy.typing import NDArray

from upton.core.formats.interchange import as_graph
from upton.core.graph import Graph, Positions
from upton.core.kernel import Kernel
from upton.core.mpdag.draft import Draft
from upton.core.mpdag.order import check_dag


def cpdag(dag: Graph | str) -> Graph:
    """The CPDAG of a DAG: an edge stays directed if every equivalent DAG agrees on it.

    >>> cpdag(Graph("a -> b; b -> c; d -> c"))
    Graph('b -> c; d -> c; a -- b')

    Source: Chickering, "A Transformational Characterization of Equivalent Bayesian Network
    Structures".
    """
    dag = as_graph(dag)
    return keeping(dag, compelled_arrows(dag, check_dag(dag)))


def pattern(dag: Graph | str) -> Graph:
    """A DAG's skeleton, with only the arrows of its unshielded colliders.

    >>> pattern(Graph("a -> c; b -> c; c -> d"))
    Graph('a -> c; b -> c; c -- d')
    """
    dag = as_graph(dag)
    check_dag(dag)
    draft = Draft(dag)
    kept = [not draft.parents[v] <= draft.adjacent[u] for u, v in dag.arrows.tolist()]
    return keeping(dag, np.array(kept, np.bool_))


def compelled_arrows(dag: Graph, order: Positions) -> NDArray[np.bool_]:
    """Which of a DAG's arrows every equivalent DAG has. `order` is a topological order."""
    count = len(dag.arrows)
    compelled = np.zeros(count, np.bool_)
    if count:
        scratch = np.zeros(3 * len(order) + count, np.int32)
        _find_compelled(*dag.tails_and_heads, order, compelled, scratch)
    return compelled


def keeping(dag: Graph, kept: NDArray[np.bool_]) -> Graph:
    """The DAG with all but the kept arrows undirected."""
    lines = dag.arrows.compress(~kept, axis=0)
    lines.sort(axis=1)
    return dag.rewired(dag.arrows.compress(kept, axis=0), lines)


@Kernel
def _find_compelled(
    tails: Positions,
    heads: Positions,
    order: Positions,
    compelled: NDArray[np.bool_],
    scratch: Positions,
) -> None:
    size = len(order)
    rank, latest = scratch[:size], scratch[size : 2 * size]
    arrow_from, earlier = scratch[2 * size : 3 * size], scratch[3 * size :]
    for place, node in enumerate(order):
        rank[node] = place
    for edge, head in enumerate(heads):
        # Each node's incoming arrows form a linked list, numbered from 1.
        earlier[edge] = latest[head]
        latest[head] = edge + 1
    for y in order:
        # x is the last parent of y, and the arrows into x settle those into y.
        x, others, link = -1, -1, latest[y]
        while link:
            parent = tails[link - 1]
            arrow_from[parent] = link
            others += 1
            if x < 0 or rank[parent] > rank[x]:
                x = parent
            link = earlier[link - 1]
        if x < 0:
            continue
        link = latest[x]
        while link:
            shared = arrow_from[tails[link - 1]]
            if shared and heads[shared - 1] == y:
                others -= 1
                compelled[shared - 1] = compelled[link - 1]
            elif compelled[link - 1]:
                break
            link = earlier[link - 1]
        # A compelled w -> x with w not a parent of y, or a parent of y that is not one of x.
        if link or others:
            link = latest[y]
            while link:
                compelled[link - 1] = True
                link = earlier[link - 1]
