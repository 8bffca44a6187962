"""Strongly connected components, and what else the algorithms here ask of a graph."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from upton.core.errors import InputError, LimitError
from upton.core.formats.interchange import as_graph
from upton.core.graph import Graph, Name, Names, Positions, Rows, distinct
from upton.core.kernel import Kernel

T = TypeVar("T")

MOST_EDGES = 10_000_000


def remembered(function: Callable[[Graph], T]) -> Callable[[Graph], T]:
    """Work out `function(graph)` once, and keep it for as long as the graph lives."""
    key = function.__name__

    @wraps(function)
    def recall(graph: Graph) -> T:
        memory: dict[str, T] = graph.__dict__
        if key not in memory:
            memory[key] = function(graph)
        return memory[key]

    return recall


def refuse_undirected(graph: Graph, job: str) -> None:
    if len(graph.lines):
        edge = Graph(undirected=graph.undirected[:1])
        raise InputError(f"{job} is not defined for undirected edges, and the graph has {edge}.")


def limit_edges(count: int, result: str) -> None:
    if count > MOST_EDGES:
        raise LimitError(f"{result} would have more than {MOST_EDGES:,} edges, which is the limit.")


def among(graph: Graph, nodes: Names) -> NDArray[np.bool_]:
    """For each node of the graph, whether it is one of `nodes`."""
    chosen = np.zeros(len(graph.nodes), np.bool_)
    chosen[graph.positions(nodes)] = True
    return chosen


def components(g: Graph) -> list[frozenset[Name]]:
    """The strongly connected components, each before those that it has an arrow into.

    >>> [sorted(component) for component in components(Graph("a -> b; b -> c; c -> b"))]
    [['a'], ['b', 'c']]
    """
    g = as_graph(g)
    refuse_undirected(g, "A strongly connected component")
    members: dict[int, list[int]] = {}
    for node, label in enumerate(component_labels(g).tolist()):
        members.setdefault(label, []).append(node)
    return [g.names(members[label]) for label in sorted(members, reverse=True)]


def spread(graph: Graph, pairs: Positions, result: str) -> Positions:
    """For each (u, v) of `pairs`, the pairs (u, w) with w in v's component; none repeated."""
    labels = component_labels(graph)
    nodes = np.arange(len(labels), dtype=np.int32)
    starts, members = Rows.of(len(labels), np.column_stack([labels, nodes]))
    tails, targets = distinct(np.column_stack([pairs[:, 0], labels[pairs[:, 1]]])).T
    counts = np.diff(starts)[targets]
    total = int(counts.sum())
    limit_edges(total, result)
    places = np.arange(total) + np.repeat(starts[targets + 1] - counts.cumsum(), counts)
    return np.column_stack([np.repeat(tails, counts), members[places]])


@remembered
def component_labels(graph: Graph) -> Positions:
    """Each node's component, as a number below the node count that no arrow increases."""
    size = len(graph.nodes)
    labels = np.full(size, -1, np.int32)
    _label(*graph.child_rows, labels, *np.zeros((5, size), np.int32))
    return labels


@Kernel
def _label(
    starts: Positions,
    children: Positions,
    labels: Positions,
    rank: Positions,
    low: Positions,
    next_edge: Positions,
    path: Positions,
    waiting: Positions,
) -> None:
    """Tarjan's algorithm, with its recursion kept in `path`."""
    ranked = labelled = waiting_count = 0
    for root in range(len(labels)):
        depth = -1 if rank[root] else 0
        path[0] = root
        while depth >= 0:
            node = path[depth]
            if not rank[node]:
                ranked += 1
                rank[node] = low[node] = ranked
                next_edge[node] = starts[node]
                waiting[waiting_count] = node
                waiting_count += 1
            if next_edge[node] < starts[node + 1]:
                child = children[next_edge[node]]
                if rank[child]:
                    if labels[child] < 0:
                        low[node] = min(low[node], low[child])
                    next_edge[node] += 1
                else:
                    depth += 1
                    path[depth] = child
                continue
            if low[node] == rank[node]:
                while labels[node] < 0:
                    waiting_count -= 1
                    labels[waiting[waiting_count]] = labelled
                labelled += 1
            depth -= 1
