"""Certifying possible effects. No peer does this, so listing them is shown for scale.

Set UPTON_NETWORKS to a folder of DAGs, in any format that upton reads, to time those too.
"""

from collections.abc import Iterator
from functools import partial
from itertools import combinations, pairwise

import numpy as np

from benchmarks.graphs import networks, ours, random_dag, two_tree
from benchmarks.harness import Job, upton
from upton import Graph, certify_effects, cpdag, possible_effects, wright_expansion


def job(kind: str, g: Graph, treatments: int) -> Job:
    """The treatments have the most undirected edges, and the outcomes are next to them."""
    treatment = sorted(g.nodes, key=lambda v: -len(g.neighbours([v])))[:treatments]
    beside = (sorted(g.neighbours([a]).difference(treatment), key=str)[:1] for a in treatment)
    query = {"treatment": treatment, "outcome": [y for some in beside for y in some]}

    def listed(g: Graph) -> list[Graph]:
        return [effect.graph for effect in possible_effects(g, **query)]

    return Job(
        f"certify, {kind}",
        f"{len(g.nodes):,} nodes, {len(listed(g)):,} effects",
        ours(g, partial(certify_effects, **query)),
        {"listing alone": ours(g, listed)},
        agree=lambda certified, graphs: len(certified.arrows) == len(graphs),
        first_call=True,
    )


def jobs(rng: np.random.Generator) -> Iterator[Job]:
    for size in (1_000, 10_000):
        yield job("random", cpdag(random_dag(rng, size)), 3)
        yield job("chain", Graph(undirected=pairwise(range(size))), 1)
    yield job("2-tree", cpdag(two_tree(rng, 200)), 1)
    yield job("clique", Graph(undirected=combinations(range(10), 2)), 1)
    chain = Graph(undirected=pairwise(range(1_000)))
    command = upton("effects", chain, "--treatment", 500, "--outcome", 0, "--certify")
    yield Job("upton effects --certify, chain", "1,000 nodes", command)
    for size in (4, 10):
        complete = Graph(directed=combinations(range(size), 2))
        expand = partial(wright_expansion, complete, size - 2, size - 1, limit=None)
        yield Job("Wright's expansion, complete DAG", f"{size} nodes", expand)
    for name, dag in networks():
        if (g := cpdag(dag)).undirected:
            yield job(name, g, 3)
