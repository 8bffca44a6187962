"""Each linear job through the command line, on a graph and on one a tenth as large.

The goal is at most 15 times the time and memory, with parsing and printing.
"""

from collections.abc import Callable, Iterator
from itertools import combinations, pairwise
from math import isqrt
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.graphs import ours, random_dag
from benchmarks.harness import Job, Prepared, upton
from upton import Graph, cpdag, is_dag, possible_effects, write_graph

SIZE = 100_000


def shapes(rng: np.random.Generator) -> dict[str, Callable[[int], Graph]]:
    """A clique's size counts its edges, and any other shape's its nodes."""
    return {
        "chain": lambda size: Graph(directed=pairwise(range(size))),
        "star": lambda size: Graph(directed=[(0, v) for v in range(1, size)]),
        "inward star": lambda size: Graph(directed=[(v, size - 1) for v in range(size - 1)]),
        "clique": lambda size: Graph(directed=combinations(range(isqrt(2 * size) + 1), 2)),
        "cycle": lambda size: Graph(directed=pairwise([*range(size), 0])),
        "random": lambda size: random_dag(rng, size),
    }


def commands(shape: str, g: Graph, folder: Path) -> dict[str, list[object]]:
    file, loose = folder / f"{shape} {len(g.nodes)}.txt", folder / f"{shape} {len(g.nodes)} c.txt"
    write_graph(g, file)
    first, last = min(g.nodes), max(g.nodes)
    pair = ["--from", first, "--to", last]
    found: dict[str, list[object]] = {
        "convert": [file, "--to", "dot"],
        "separated": [file, *pair],
        "separated --find": [file, *pair, "--separation", "e"],
        "project": [file, "--latent", last // 2],
        "equivalent": [file, file],
    }
    # A cycle is no DAG, and its greatest graph has quadratically many edges.
    if is_dag(g):
        write_graph(cpdag(g), loose)
        # A clique's CPDAG has exponentially many possible effects.
        asked = file if shape == "clique" else loose
        found |= {
            "greatest": [file],
            "cpdag": [file],
            "orient": [loose, "--require", "{} -> {}".format(*g.directed[0])],
            "effects --json": [asked, "--treatment", first, "--outcome", last],
        }
    if shape == "chain":
        found["wright"] = [file, *pair]
    return found


def effects_on_chain(size: int) -> Prepared:
    return ours(
        Graph(undirected=pairwise(range(size))),
        lambda g: [(e.formula, e.adjustment) for e in possible_effects(g, 0, size - 1)],
    )


def jobs(rng: np.random.Generator) -> Iterator[Job]:
    whole, tenth = effects_on_chain(SIZE), effects_on_chain(SIZE // 10)
    name = "possible effects, undirected chain"
    yield Job(name, f"{SIZE:,} nodes", whole, first_call=True, tenth=tenth)
    with TemporaryDirectory() as folder:
        for shape, draw in shapes(rng).items():
            large, small = (commands(shape, draw(n), Path(folder)) for n in (SIZE, SIZE // 10))
            for name in large:
                yield Job(
                    f"upton {name}, {shape}",
                    f"{SIZE:,} {'edges' if shape == 'clique' else 'nodes'}",
                    upton(*name.split(), *large[name]),
                    tenth=upton(*name.split(), *small[name]),
                )
