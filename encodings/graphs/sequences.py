"""Sequences of distinct nodes: paths, and orders of all the nodes."""

from itertools import combinations, permutations
from typing import NamedTuple

from upton.encodings.graphs.structures import (
    Edges,
    Nodes,
    OneNode,
    Row,
    Table,
    directed,
    free_nodes,
    table,
)
from upton.encodings.logic.circuit import FALSE, TRUE, Bit, both, either, every, fresh, shared, some


class Ranking(NamedTuple):
    """`listed[v]` says that v is in the sequence, and `before[u][v]` that both are, u first."""

    listed: Row
    before: Table


class Route(Ranking):
    """A sequence of at least two nodes."""

    __slots__ = ()


def free_order(size: int) -> Ranking:
    ahead = {pair: fresh() for pair in combinations(range(size), 2)}
    ahead |= {(v, u): -bit for (u, v), bit in ahead.items()}
    return Ranking((TRUE,) * size, table(size, lambda u, v: ahead.get((u, v), FALSE)))


def free_route(size: int) -> Route:
    return Route(free_nodes(size).member, table(size, lambda u, v: FALSE if u == v else fresh()))


def is_sequence(s: Ranking) -> Bit:
    """`before` is a strict total order of the listed nodes, and relates no others."""
    nodes, before = range(len(s.listed)), s.before
    faults = [both(before[u][v], before[v][w], -before[u][w]) for u, v, w in permutations(nodes, 3)]
    for u, v in permutations(nodes, 2):
        pair = both(s.listed[u], s.listed[v])
        faults += [
            both(before[u][v], either(before[v][u], -pair)),
            both(pair, -before[u][v], -before[v][u]),
        ]
    return -some(faults)


def is_route(s: Ranking) -> Bit:
    return both(is_sequence(s), some(bit for row in s.before for bit in row))


@shared
def arrows(s: Ranking) -> Edges:
    """An arrow from each node of the sequence to the next."""
    size, before = len(s.listed), s.before

    def is_next(u: int, v: int) -> Bit:
        return both(before[u][v], every(-both(before[u][w], before[w][v]) for w in range(size)))

    return directed(table(size, is_next))


def first(s: Ranking) -> OneNode:
    return OneNode(
        tuple(both(x, every(-row[v] for row in s.before)) for v, x in enumerate(s.listed))
    )


def last(s: Ranking) -> OneNode:
    return OneNode(tuple(both(x, -some(row)) for x, row in zip(s.listed, s.before, strict=True)))


def second(s: Route) -> OneNode:
    columns = zip(*arrows(s).arrow, strict=True)
    return OneNode(tuple(some(map(both, first(s).member, column)) for column in columns))


def through(s: Route, nodes: Nodes) -> Route:
    """The subsequence of the two ends and `nodes`."""
    wanted = map(either, nodes.member, first(s).member, last(s).member)
    kept = tuple(map(both, s.listed, wanted))
    return Route(kept, table(len(kept), lambda u, v: both(s.before[u][v], kept[u], kept[v])))
