"""Equivalence classes of sparse random DMGs, as whole commands, and a class of DGs."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from benchmarks.harness import Job, Prepared, upton
from upton import Graph, differing_triple, equivalent, greatest, members


def sparse_dmg(rng: np.random.Generator, size: int) -> Graph:
    """Three arrows and one bidirected edge for every two nodes, with ends drawn uniformly."""
    names = [f"v{i}" for i in range(size)]
    pairs = [(names[u], names[v]) for u, v in rng.integers(size, size=(2 * size, 2))]
    return Graph(nodes=names, directed=pairs[size // 2 :], bidirected=pairs[: size // 2])


def jobs(rng: np.random.Generator) -> Iterator[Job]:
    g = sparse_dmg(rng, 10)
    top = greatest(g)
    yield Job(
        "equivalent, a DMG and its greatest",
        "10 nodes",
        lambda: bool(equivalent(g, top)),
        {"every triple": lambda: differing_triple(g, top) is None},
    )
    for size in (5, 30):
        small = sparse_dmg(rng, size)
        nodes = f"{size} nodes"
        yield Job(
            "upton equivalent, with its greatest",
            nodes,
            upton("equivalent", small, greatest(small)),
        )
        yield Job("upton greatest", nodes, upton("greatest", small, "--kind", "dmg"))
        yield Job("upton members", nodes, upton("members", small, "--kind", "dmg"))
    for size in (10_000, 100_000):
        arrows = [*((v, v + 1) for v in range(size - 1)), *((v + 1, v) for v in range(0, size, 2))]
        build = partial(Graph, nodes=range(size), directed=arrows)
        timed = Prepared(build, lambda dg: members(dg).in_every)
        yield Job("edges of every member, DG", f"{size:,} nodes", timed, first_call=True)
