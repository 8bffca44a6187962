"""One separation query, against ciflypy and networkx."""

from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from benchmarks.harness import Job, Prepared
from upton import Graph, separated
from upton.core.mixed.separation import Separation

Edges = list[tuple[int, int]]

D_CONNECTION = """
EDGES --> <--
SETS X, Z
START <-- AT X
OUTPUT ...
--> | <-- | current in Z
... | ... | current not in Z
"""


class Case(NamedTuple):
    size: int
    directed: Edges
    bidirected: Edges
    queries: list[tuple[int, int, list[int]]]


def random_case(rng: np.random.Generator, size: int, *, acyclic: bool, shielded: bool) -> Case:
    """Three arrows a node. A query is a pair from the last tenth of the causal order, where walks
    reach far, given three random nodes. Or it is given the later node's parents: then the pair is
    separated, and no search can stop early."""
    order = rng.permutation(size)
    ends = rng.integers(size, size=(3 * size, 2))
    if acyclic:
        ends = np.sort(ends[ends[:, 0] != ends[:, 1]], axis=1)
    arrows = order[np.unique(ends, axis=0)]
    arcs = rng.integers(size, size=(0 if acyclic else size // 5, 2))
    queries: list[tuple[int, int, list[int]]] = []
    while len(queries) < (100 if size <= 1000 else 10):
        late = size - 1 - rng.choice(max(size // 10, 5), 2, replace=False)
        a, b = order[np.sort(late)].tolist()
        given = (
            arrows[arrows[:, 1] == b, 0] if shielded else rng.choice(size, 3, replace=False)
        ).tolist()
        if a not in given and b not in given:
            queries.append((a, b, given))
    return Case(size, [(u, v) for u, v in arrows.tolist()], arcs.tolist(), queries)


def ours(case: Case, separation: Separation) -> Prepared:
    return Prepared(
        lambda: Graph(nodes=range(case.size), directed=case.directed, bidirected=case.bidirected),
        lambda g: [separated(g, *query, separation=separation) for query in case.queries],
    )


def networkx(case: Case) -> Prepared:
    import networkx as nx

    def setup() -> Any:
        g = nx.DiGraph(case.directed)
        g.add_nodes_from(range(case.size))
        return g

    return Prepared(
        setup, lambda g: [nx.is_d_separator(g, a, b, set(given)) for a, b, given in case.queries]
    )


def ciflypy(case: Case) -> Prepared:
    def setup() -> Any:
        import ciflypy

        table = ciflypy.Ruletable(D_CONNECTION, table_as_string=True)
        return ciflypy.reach, ciflypy.Graph({"-->": case.directed}, table), table

    def run(prepared: Any) -> list[bool]:
        reach, g, table = prepared
        return [b not in reach(g, {"X": a, "Z": given}, table) for a, b, given in case.queries]

    return Prepared(setup, run)


def from_scratch(contender: Prepared) -> Any:
    return contender.run(contender.setup())


def jobs(rng: np.random.Generator) -> Iterator[Job]:
    for size in (10, 1000, 100_000):
        nodes = f"{size:,} nodes"
        for kind, shielded in (("random", False), ("separated", True)):
            case = random_case(rng, size, acyclic=True, shielded=shielded)
            peers = {"ciflypy": ciflypy(case)}
            if size <= 1000:
                peers["networkx"] = networkx(case)
            job = partial(Job, f"d, DAG, {kind} pairs", nodes, ours(case, "d"), peers)
            yield job(questions=len(case.queries))
            if size == 10:
                yield job(questions=len(case.queries), compiled=False)

        one = case._replace(queries=case.queries[:1])
        peers = {"ciflypy": ciflypy(one), "networkx": networkx(one)}
        yield Job(
            "d, DAG, from an edge list",
            nodes,
            partial(from_scratch, ours(one, "d")),
            {name: partial(from_scratch, peer) for name, peer in peers.items()},
            first_call=True,
        )

        case = random_case(rng, size, acyclic=False, shielded=False)
        for separation in ("sigma", "mu", "e"):
            name = f"{separation}, cyclic DMG, random pairs"
            yield Job(name, nodes, ours(case, separation), questions=len(case.queries))
        yield Job(name, nodes, ours(case._replace(queries=case.queries[:1]), "e"), first_call=True)
