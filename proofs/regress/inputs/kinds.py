"""The kinds of graph that a function can be tried on: all of a size, or random ones."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import Literal

import numpy as np
from numpy.random import Generator

from upton.encodings.graphs import pdags
from upton.encodings.graphs.relations import is_acyclic
from upton.encodings.graphs.structures import Edges, equal
from upton.encodings.logic.circuit import TRUE, Bit, both
from upton.proofs.regress.tables import (
    ARC,
    ARROW,
    LINE,
    Bits,
    either_way,
    of_arrows,
    oriented,
    relabelled,
    tabulate,
)

KindName = Literal[
    "dag", "pattern", "cpdag", "mpdag", "extendable", "pdag", "admg", "dg", "loopless", "dmg"
]

CANDIDATES_AT_ONCE = 30_000
# Listing the DAGs of a random graph stays quick with no more undirected edges than this.
MOST_RANDOM_LINES = 10


def _anything(g: Edges) -> Bit:
    return TRUE


@dataclass(frozen=True)
class Kind:
    """`condition` holds of every induced subgraph too. `narrowed` need not."""

    draw: Callable[[Generator, int, int], Bits]
    condition: Callable[[Edges], Bit] = _anything
    narrowed: Callable[[Edges], Bit] = _anything
    lines: bool = False
    arcs: bool = False
    loops: bool = False

    def admits(self, graphs: Bits) -> Bits:
        return tabulate(self.condition, graphs) & tabulate(self.narrowed, graphs)

    def every(self, size: int, limit: int) -> Bits | None:
        """All the labelled graphs on `size` nodes, or None if there are more than `limit`."""
        return _grown(self, size, limit, self.narrowed)

    def sample(self, rng: Generator, count: int, size: int) -> Bits:
        """At most `count` graphs, of all densities."""
        graphs = self.draw(rng, count, size) & self.possible(size)
        return graphs.compress(graphs[:, LINE].sum(axis=(1, 2)) <= 2 * MOST_RANDOM_LINES, axis=0)

    def possible(self, size: int) -> Bits:
        """The graph with every edge that some graph of the kind has."""
        cells = np.ones((size, size), np.bool_) if self.loops else ~np.eye(size, dtype=np.bool_)
        return np.array([cells, cells & self.lines, cells & self.arcs])


@cache
def _grown(kind: Kind, size: int, limit: int, wanted: Callable[[Edges], Bit]) -> Bits | None:
    if size == 0:
        return np.zeros((1, 3, 0, 0), np.bool_)
    smaller = _grown(kind, size - 1, limit, _anything)
    if smaller is None:
        return None
    padded, ways = np.pad(smaller, [(0, 0), (0, 0), (0, 1), (0, 1)]), _last_node(kind, size)
    step = max(1, CANDIDATES_AT_ONCE // len(ways))
    found, count = [], 0
    for first in range(0, len(padded), step):
        graphs = (padded[first : first + step, None] | ways).reshape(-1, 3, size, size)
        graphs = graphs[tabulate(kind.condition, graphs)]
        found.append(graphs[tabulate(wanted, graphs)])
        if (count := count + len(found[-1])) > limit:
            return None
    return np.concatenate(found)


def _last_node(kind: Kind, size: int) -> Bits:
    """The graphs in which every edge touches the last node."""
    last, cells = size - 1, kind.possible(size)
    edges = [(t, u, v) for t, u, v in np.argwhere(cells) if v == last or (t, u) == (ARROW, last)]
    graphs = np.zeros((2 ** len(edges), 3, size, size), np.bool_)
    for edge, present in zip(
        edges, np.array(list(product((0, 1), repeat=len(edges)))).T, strict=True
    ):
        graphs[:, *edge] = present
    graphs[:, LINE:] = either_way(graphs[:, LINE:])
    return graphs[tabulate(pdags.is_pdag, graphs)] if kind.lines else graphs


def _cells(rng: Generator, count: int, size: int, densest: float) -> Bits:
    return rng.random((count, size, size)) < rng.uniform(0, densest, (count, 1, 1))


def _shuffled(rng: Generator, arrows: Bits) -> Bits:
    return relabelled(of_arrows(arrows), rng.random(arrows.shape[:2]).argsort(axis=1))


def _dags(rng: Generator, count: int, size: int) -> Bits:
    arrows = np.triu(_cells(rng, count, size, 0.8) | _cells(rng, count, size, 0.3), 1)
    # Random DAGs are full of colliders, which leave few edges undirected. So in half of them, most
    # nodes have their parents joined.
    joined = (rng.random((count, size)) < 0.85) & (rng.random((count, 1)) < 0.5)
    for v in reversed(range(size)):
        parents = arrows[:, :, v] & joined[:, v, None]
        arrows |= np.triu(parents[:, :, None] & parents[:, None, :], 1)
    return _shuffled(rng, arrows)


def _patterns(rng: Generator, count: int, size: int) -> Bits:
    return tabulate(pdags.pattern, _dags(rng, count, size))


def _cpdags(rng: Generator, count: int, size: int) -> Bits:
    return tabulate(pdags.cpdag, _dags(rng, count, size))


def _extendable(rng: Generator, count: int, size: int) -> Bits:
    dags = _dags(rng, count, size)
    return oriented(tabulate(pdags.pattern, dags), dags[:, ARROW] & _cells(rng, count, size, 0.6))


def _mpdags(rng: Generator, count: int, size: int) -> Bits:
    return tabulate(pdags.meek_closure, _extendable(rng, count, size))


def _pdags(rng: Generator, count: int, size: int) -> Bits:
    arrows = _dags(rng, count, size)[:, ARROW]
    skeletons = of_arrows(np.zeros_like(arrows))
    skeletons[:, LINE] = either_way(arrows)
    return oriented(skeletons, arrows & _cells(rng, count, size, 1))


def _with_arcs(rng: Generator, graphs: Bits) -> Bits:
    count, size = len(graphs), graphs.shape[-1]
    arcs = _cells(rng, count, size, 1.5 / size) & (rng.random((count, 1, 1)) < 0.7)
    graphs[:, ARC] = either_way(np.triu(arcs))
    return graphs


def _admgs(rng: Generator, count: int, size: int) -> Bits:
    return _with_arcs(rng, _dags(rng, count, size) & (rng.random((count, 3, size, size)) < 0.7))


def _cyclic(rng: Generator, count: int, size: int) -> Bits:
    # Random arrows seldom make two cycles apart. So half the graphs are cycles on runs of nodes,
    # with a few arrows from earlier nodes to later ones.
    nodes = np.arange(size)
    runs = (rng.random((count, size)) < 0.35).cumsum(axis=1)
    together = runs[:, :, None] == runs[:, None, :]
    first, last = together.argmax(axis=2), size - 1 - together[:, :, ::-1].argmax(axis=2)
    cycles = np.where(nodes == last, first, nodes + 1)[:, :, None] == nodes
    chained = (cycles & (first != last)[:, :, None]) | np.triu(_cells(rng, count, size, 1.5 / size))
    arrows = np.where(
        rng.random((count, 1, 1)) < 0.5, chained, _cells(rng, count, size, 2.2 / size)
    )
    return _with_arcs(rng, _shuffled(rng, arrows))


def _is_mpdag(g: Edges) -> Bit:
    return both(pdags.passes_sink_removal(g), pdags.is_meek_closed(g))


def _is_pattern(g: Edges) -> Bit:
    return equal(g, pdags.colliders_only(g))


def _is_cpdag(g: Edges) -> Bit:
    return equal(g, pdags.meek_closure(pdags.colliders_only(g)))


KINDS: dict[KindName, Kind] = {
    "dag": Kind(_dags, is_acyclic),
    "pattern": Kind(_patterns, pdags.passes_sink_removal, _is_pattern, lines=True),
    "cpdag": Kind(_cpdags, _is_mpdag, _is_cpdag, lines=True),
    "mpdag": Kind(_mpdags, _is_mpdag, lines=True),
    "extendable": Kind(_extendable, pdags.passes_sink_removal, lines=True),
    "pdag": Kind(_pdags, pdags.is_pdag, lines=True),
    "admg": Kind(_admgs, is_acyclic, arcs=True),
    "dg": Kind(_cyclic, loops=True),
    "loopless": Kind(_cyclic, arcs=True),
    "dmg": Kind(_cyclic, arcs=True, loops=True),
}

# A contract's kinds: its default first.
MPDAGS: tuple[KindName, ...] = ("mpdag", "cpdag", "dag")
EXTENDABLE: tuple[KindName, ...] = ("extendable", "pattern", *MPDAGS)
MIXED: tuple[KindName, ...] = ("dmg", "loopless", "dg", "admg", "dag")
