"""One input as a function meets it: with names, and with its nodes and edges in some order."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from types import SimpleNamespace
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator

from upton.encodings.graphs.structures import EDGE_TYPES
from upton.proofs.regress.inputs.domain import Batch, Domain
from upton.proofs.regress.tables import ARROW, LINE, Bits, either_way

# Some are longer than a letter, some begin with another, and X10 sorts before X2.
NAMES = sorted([*"abcdefghkmuvwxyzABZ", "ab", "age", "dose", "X1", "X2", "X3", "X10", "v_1"])

# An edge's type and its two ends.
Edge = tuple[int, str, str]


class Case(NamedTuple):
    nodes: tuple[str, ...]
    graphs: tuple[tuple[Edge, ...], ...]
    sets: tuple[frozenset[str], ...]

    @property
    def weight(self) -> tuple[int, int, int]:
        """Smaller means fewer nodes, then fewer edges, then fewer members of sets."""
        return len(self.nodes), sum(map(len, self.graphs)), sum(map(len, self.sets))

    def arguments(self, domain: Domain) -> list[Any]:
        """Fresh plain values, which the function is free to change."""
        arguments: list[Any] = []
        for edges in self.graphs:
            lists: list[list[tuple[str, str]]] = [[], [], []]
            for edge_type, u, v in edges:
                lists[edge_type].append((u, v))
            listed = dict(zip(EDGE_TYPES, lists, strict=True))
            arguments.append(SimpleNamespace(nodes=list(self.nodes), **listed))
        singles = len(domain.ends) if domain.single else 0
        return [*arguments, *map(min, self.sets[:singles]), *map(set, self.sets[singles:])]

    def renamed(self, name: Mapping[str, str]) -> "Case":
        """The input under other names, without the nodes that get none."""
        return Case(
            tuple(name[v] for v in self.nodes if v in name),
            tuple(
                tuple((t, name[u], name[v]) for t, u, v in edges if u in name and v in name)
                for edges in self.graphs
            ),
            tuple(frozenset(name[v] for v in members if v in name) for members in self.sets),
        )


def presented(batch: Batch, rng: Generator) -> list[Case]:
    """Random names, in the order of the nodes' numbers, and everything listed in a random order."""
    count, size = len(batch[0]), batch[0].shape[-1]
    chosen = np.sort(rng.random((count, len(NAMES))).argsort(axis=1)[:, :size])
    names = np.array(NAMES, object)[chosen]
    graphs = [_listed(part, names, rng) for part in batch if part.ndim > 2]
    sets = [
        list(map(frozenset, _by_input(np.nonzero(part)[0], names[part].tolist(), count)))
        for part in batch
        if part.ndim == 2
    ]
    return [
        Case(tuple(nodes), tuple(x[i] for x in graphs), tuple(x[i] for x in sets))
        for i, nodes in enumerate(rng.permuted(names, axis=1).tolist())
    ]


def _listed(graphs: Bits, names: Any, rng: Generator) -> list[tuple[Edge, ...]]:
    cells = np.argwhere(once(graphs))
    inputs, types, u, v = cells[np.argsort(cells[:, 0] + rng.uniform(0, 0.5, len(cells)))].T
    turned = (types != ARROW) & (rng.random(len(cells)) < 0.5)
    tails, heads = names[inputs, np.where(turned, v, u)], names[inputs, np.where(turned, u, v)]
    return _by_input(inputs, list(zip(types.tolist(), tails, heads, strict=True)), len(graphs))


def _by_input(inputs: Any, items: list[Any], count: int) -> list[tuple[Any, ...]]:
    bounds = np.searchsorted(inputs, np.arange(count + 1)).tolist()
    return [tuple(items[first:last]) for first, last in pairwise(bounds)]


def once(graphs: Bits) -> Bits:
    """One cell for each edge."""
    return np.concatenate([graphs[:, :LINE], np.triu(graphs[:, LINE:])], axis=1)


def encoded(cases: Sequence[Case]) -> Batch:
    """Inputs of one size as a batch. Nodes are numbered in the order of their names."""
    shape, size = cases[0], len(cases[0].nodes)
    graphs = np.zeros((len(shape.graphs), len(cases), 3, size, size), np.bool_)
    sets = np.zeros((len(shape.sets), len(cases), size), np.bool_)
    edges, members = [], []
    for i, case in enumerate(cases):
        place = {name: v for v, name in enumerate(sorted(case.nodes))}
        for k, graph in enumerate(case.graphs):
            edges += [(k, i, t, place[u], place[v]) for t, u, v in graph]
        members += [(k, i, place[v]) for k, nodes in enumerate(case.sets) for v in nodes]
    for array, cells in ((graphs, edges), (sets, members)):
        if cells:
            array[tuple(zip(*cells, strict=True))] = True
    graphs[:, :, LINE:] = either_way(graphs[:, :, LINE:])
    return (*graphs, *sets)


def in_order(case: Case) -> Case:
    graphs = (
        sorted((t, u, v) if t == ARROW else (t, min(u, v), max(u, v)) for t, u, v in edges)
        for edges in case.graphs
    )
    return Case(tuple(sorted(case.nodes)), tuple(map(tuple, graphs)), case.sets)


def smaller(case: Case) -> Iterator[Case]:
    """The inputs with one node, edge or member less."""
    if len(case.nodes) > 1:
        for gone in case.nodes:
            yield case.renamed({v: v for v in case.nodes if v != gone})
            # A long path is cut short by merging the ends of one of its edges.
            for kept in sorted(
                {u if v == gone else v for _, u, v in case.graphs[0] if gone in (u, v)}
            ):
                if kept != gone:
                    yield _merged(case, gone, kept)
    for k, edges in enumerate(case.graphs):
        for edge in edges:
            rest = tuple(other for other in edges if other != edge)
            yield case._replace(graphs=(*case.graphs[:k], rest, *case.graphs[k + 1 :]))
    for k, members in enumerate(case.sets):
        for member in sorted(members):
            yield case._replace(sets=(*case.sets[:k], members - {member}, *case.sets[k + 1 :]))


def _merged(case: Case, gone: str, kept: str) -> Case:
    def distinct(edges: tuple[Edge, ...]) -> tuple[Edge, ...]:
        keyed = {(t, (u, v) if t == ARROW else frozenset((u, v))): (t, u, v) for t, u, v in edges}
        return tuple(edge for edge in keyed.values() if edge[1:] != (kept, kept))

    merged = case.renamed({v: v for v in case.nodes} | {gone: kept})
    nodes = tuple(v for v in case.nodes if v != gone)
    return Case(nodes, tuple(map(distinct, merged.graphs)), merged.sets)
