"""The study behind Figures 5 and 6 of Guo and Perković, "Minimal Enumeration of All Possible Total
Effects in a Markov Equivalence Class": how many values Methods 1 to 4 return, and how soon.

    python examples/idgraphs_study.py [--instances N] [--seed S] [--quick] [--out FOLDER]
"""

from collections import Counter
from itertools import product
from pathlib import Path
from time import process_time
from typing import Any, NamedTuple

import numpy as np
import typer
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, NullFormatter, ScalarFormatter

from upton import Graph, cpdag, extension, idgraphs, is_identified

HIGHEST_DEGREE = {10: 8, 50: 45}
METHODS = {1: "Method 1", 2: "Method 2", 3: "Method 3", 4: "IDGraphs"}


class Instance(NamedTuple):
    size: int
    degree: int
    treatments: int
    truth: int
    counts: list[int]
    seconds: list[float]


def open_question(
    rng: np.random.Generator, size: int, degree: int, count: int
) -> tuple[Any, Graph, list[int], int]:
    """A random linear model's slopes, its CPDAG, and treatments and an outcome between which the
    effect is not identified."""
    while True:
        order = rng.permutation(size)
        edges = np.triu(rng.random((size, size)) < degree / (size - 1), 1)[np.ix_(order, order)]
        g = cpdag(Graph(nodes=range(size), directed=np.argwhere(edges).tolist()))
        for _ in range(20 if g.undirected else 0):
            outcome, *treatments = rng.choice(size, count + 1, replace=False).tolist()
            if not is_identified(g, treatments, outcome):
                slopes = edges * rng.uniform(0.5, 1, edges.shape) * rng.choice([-1, 1], edges.shape)
                # Scaled, or the variances in a dense graph would grow exponentially.
                return slopes / np.sqrt(edges.sum(axis=0).clip(1)), g, treatments, outcome


def true_number(slopes: Any, g: Graph, treatments: list[int], outcome: int) -> int:
    """How many different effects the DAGs give to the exact covariance. IDGraphs has no part.

    The treatments' parents fix the effect, so one DAG from each graph of Method 2 is enough.
    """
    identity = np.eye(len(slopes))
    total = np.linalg.inv(identity - slopes)
    covariance = total.T @ total
    fitted, values = slopes.copy(), np.empty((0, len(treatments)))
    for dag in map(extension, idgraphs(g, treatments, outcome, method=2, limit=None)):
        for node in {end for edge in g.undirected for end in edge}:
            parents = list(dag.parents(node))
            fitted[:, node] = 0
            fitted[parents, node] = np.linalg.solve(
                covariance[np.ix_(parents, parents)], covariance[parents, node]
            )
        fitted[:, treatments] = 0
        effect = np.linalg.solve(identity - fitted, identity[outcome])[treatments]
        if (abs(values - effect).max(axis=1) > 1e-12).all():
            values = np.vstack([values, effect])
    return len(values)


def instance(rng: np.random.Generator, size: int, count: int) -> Instance:
    degree = int(rng.integers(2, HIGHEST_DEGREE[size] + 1))
    slopes, *question = open_question(rng, size, degree, count)
    counts, seconds = [], []
    for method in METHODS:
        start = process_time()
        counts.append(sum(1 for _ in idgraphs(*question, method=method, limit=None)))
        seconds.append(process_time() - start)
    return Instance(size, degree, count, true_number(slopes, *question), counts, seconds)


def figure_5(instances: list[Instance]) -> Figure:
    figure = Figure(figsize=(8, 3), layout="constrained")
    for axes, size in zip(figure.subplots(1, 2), HIGHEST_DEGREE, strict=True):
        degrees = sorted({i.degree for i in instances if i.size == size})
        groups = [
            [i.seconds for i in instances if (i.size, i.degree) == (size, d)] for d in degrees
        ]
        means = np.array([1000 * np.mean(group, axis=0) for group in groups])
        axes.plot(degrees, means, label=list(METHODS.values()))
        axes.set(
            title=f"{size} nodes", xlabel="Average degree", ylabel="Mean time (ms)", yscale="log"
        )
    figure.legend(*axes.get_legend_handles_labels(), loc="outside right center")
    return figure


def figure_6(instances: list[Instance]) -> Figure:
    figure = Figure(figsize=(8, 4.2), layout="constrained")
    grid = figure.subplots(2, 4, sharex="row", sharey="row")
    for joint, (column, name) in product((False, True), enumerate(METHODS.values())):
        axes = grid[int(joint), column]
        dots = Counter(
            (i.truth, i.counts[column]) for i in instances if (i.treatments > 1) == joint
        )
        axes.scatter(*zip(*dots, strict=True), s=4 * np.cbrt(list(dots.values())), alpha=0.5)
        axes.set(xscale="log", yscale="log", title="" if joint else name)
        axes.axline((2, 2), (3, 3), color="grey", linewidth=0.6)
        axes.xaxis.set_major_locator(LogLocator(2, numticks=5))
        axes.xaxis.set(major_formatter=ScalarFormatter(), minor_formatter=NullFormatter())
    grid[0, 0].set_ylabel("Values, 1 treatment")
    grid[1, 0].set_ylabel("Values, 2 to 4 treatments")
    figure.supxlabel("True number of possible effects", fontsize="medium")
    return figure


def main(instances: int = 200, seed: int = 0, quick: bool = False, out: Path = Path()) -> None:
    """`instances` is the number for each size of graph and number of treatments."""
    rng = np.random.default_rng(seed)
    print("| Nodes | Treatments | True number |", " | ".join(METHODS.values()), "|")
    print("|---" * 7 + "|")
    everything = []
    for size, count in product(HIGHEST_DEGREE, (1, 2, 3, 4)):
        drawn = [instance(rng, size, count) for _ in range(2 if quick else instances)]
        truths, counts = np.array([i.truth for i in drawn]), np.array([i.counts for i in drawn]).T
        cells = (f"{c.mean():.1f} ({(c == truths).mean():.1%})" for c in counts)
        print(f"| {size} | {count} | {truths.mean():.1f} |", " | ".join(cells), "|", flush=True)
        everything += drawn
    out.mkdir(parents=True, exist_ok=True)
    figure_5(everything).savefig(out / "idgraphs-figure-5.png", dpi=90)
    figure_6(everything).savefig(out / "idgraphs-figure-6.png", dpi=90)


if __name__ == "__main__":
    typer.run(main)
