"""The DAGs that several suites work on."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.harness import Prepared
from upton import Graph, read_graph


def random_dag(rng: np.random.Generator, size: int, degree: int = 4) -> Graph:
    ends = np.sort(rng.integers(size, size=(size * degree // 2, 2)), axis=1)
    arrows = rng.permutation(size)[ends[ends[:, 0] != ends[:, 1]]]
    return Graph(nodes=range(size), directed=arrows.tolist())


def two_tree(rng: np.random.Generator, size: int) -> Graph:
    """A chordal DAG with no unshielded collider: each node's parents are the ends of an edge."""
    arrows = [(0, 1)]
    for node in range(2, size):
        arrows += [(end, node) for end in arrows[rng.integers(len(arrows))]]
    return Graph(nodes=range(size), directed=rng.permutation(size)[np.array(arrows)].tolist())


def networks() -> Iterator[tuple[str, Graph]]:
    """The name and the graph of each file in the folder UPTON_NETWORKS, if that is set."""
    if folder := os.environ.get("UPTON_NETWORKS"):
        for path in sorted(Path(folder).iterdir()):
            yield path.stem, read_graph(path)


def ours(g: Graph, run: Callable[[Graph], Any]) -> Prepared:
    """On a copy that has cached nothing."""
    return Prepared(lambda: g.rewired(g.arrows, g.lines), run)
