"""The whole independence model of a small graph, by asking every question."""

from collections.abc import Iterator
from itertools import combinations, product

from upton.core.errors import InputError, LimitError
from upton.core.formats.interchange import as_graph
from upton.core.graph import Graph, Name
from upton.core.mixed.separation import Separation, separated

Triple = tuple[Name, Name, frozenset[Name]]

MOST_NODES = 12


def independence_model(g: Graph, *, separation: Separation = "e") -> frozenset[Triple]:
    """Every (a, b, C) such that the node b is separated from the node a given the set C.

    Two sets are separated exactly when all their nodes are, so these triples say everything. They
    include the trivial ones, where a is in C. The graph may have up to 12 nodes.

    >>> model = independence_model(Graph("a -> b"))
    >>> ("b", "a", frozenset()) in model, ("a", "b", frozenset()) in model
    (True, False)
    """
    g = as_graph(g)
    return frozenset(t for t in _triples(g) if separated(g, *_as_sets(t), separation=separation))


def differing_triple(g: Graph, h: Graph, *, separation: Separation = "e") -> Triple | None:
    """A triple (a, b, C) in the model of just one of two graphs, with C as small as can be.

    None if the models agree. The graphs have the same nodes, up to 12 of them.

    >>> differing_triple(Graph("a -> b"), Graph("a -> b; b -> b"))
    ('b', 'b', frozenset({'a'}))
    """
    g, h = as_graph(g), as_graph(h)
    require_same_nodes(g, h)
    for triple in _triples(g):
        sets = _as_sets(triple)
        if separated(g, *sets, separation=separation) != separated(h, *sets, separation=separation):
            return triple
    return None


def require_same_nodes(g: Graph, h: Graph) -> None:
    for which, one, other in (("first", g, h), ("second", h, g)):
        for node in one.nodes:
            if node not in other.position:
                raise InputError(
                    f"The graphs must have the same nodes, but only the {which} has {node!r}."
                )


def _triples(graph: Graph) -> Iterator[Triple]:
    nodes = graph.nodes
    if len(nodes) > MOST_NODES:
        raise LimitError(
            f"Whole independence models are listed for up to {MOST_NODES} nodes, "
            f"and this graph has {len(nodes)}."
        )
    for size in range(len(nodes) + 1):
        for given in combinations(nodes, size):
            yield from product(nodes, nodes, [frozenset(given)])


def _as_sets(triple: Triple) -> tuple[list[Name], list[Name], list[Name]]:
    # A node may itself be a frozenset, so a bare C could be taken for one.
    a, b, given = triple
    return [a], [b], list(given)
