"""Figure 4 of Manten et al., "An Asymmetric Independence Model for Causal Discovery on Path
Spaces": how often discovery returns each edge, for random SDEs of the form of equations 18 and 19.

    python examples/e_separation_figure_4.py [--draws N] [--seed S] [--quick] [--out FOLDER]
"""

from itertools import combinations, product
from pathlib import Path

import numpy as np
import typer
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from upton import (
    Discovery,
    Graph,
    LocalIndependenceTest,
    SamplePaths,
    discover,
    e_separated,
    greatest_dg,
    simulate,
)

LOOPS = Graph("X1 -> X1; X2 -> X2; X3 -> X3")
EQUATIONS = {
    "Equation 18": LOOPS | Graph("X1 -> X2; X2 -> X3; X3 -> X2"),
    "Equation 19": LOOPS | Graph("X2 -> X1; X2 -> X3; X3 -> X2"),
}
NODES = LOOPS.nodes
EDGES = sorted(product(NODES, NODES), key=lambda edge: edge[0] == edge[1])


def null_p_values(g: Graph, paths: SamplePaths) -> list[float]:
    test = LocalIndependenceTest(paths)
    sets = [given for size in range(len(NODES)) for given in combinations(NODES, size)]
    return [
        test(a, b, given)
        for (a, b), given in product(EDGES, sets)
        if a not in given and e_separated(g, a, b, given)
    ]


def plot(axes: Axes, greatest: Graph, results: list[Discovery]) -> None:
    labels, left = [f"{a} → {b}" for a, b in EDGES], np.zeros(len(EDGES))
    for status, colour in (("found", "#2166ac"), ("implied", "#92c5de")):
        shares = np.mean([[r.evidence[e].status == status for e in EDGES] for r in results], axis=0)
        bars = axes.barh(labels, shares, left=left, color=colour, label=status)
        left = left + shares
    axes.bar_label(bars, [f"{share:.0%}" for share in left], padding=3)
    for label, edge in zip(axes.get_yticklabels(), EDGES, strict=True):
        label.set_fontweight("bold" if edge in greatest.directed else "normal")
    axes.set(xlim=(0, 1.2), xticks=[])
    axes.invert_yaxis()
    axes.spines[["top", "right", "bottom"]].set_visible(False)


def main(draws: int = 50, seed: int = 0, quick: bool = False, out: Path = Path()) -> None:
    rng = np.random.default_rng(seed)
    figure = Figure(figsize=(7, 3), layout="constrained")
    print(
        "| SDE | All edges between distinct nodes right | Self-loop on X1 found "
        "| True nulls rejected at 0.01 | At 0.05 |\n|---|---|---|---|---|"
    )
    for axes, (name, g) in zip(figure.subplots(1, 2), EQUATIONS.items(), strict=True):
        greatest, results, nulls = greatest_dg(g), [], []
        for _ in range(2 if quick else draws):
            paths = simulate(g, paths=400, seed=rng)
            results.append(discover(paths))
            nulls += null_p_values(g, paths)
        right = sum((result.graph | LOOPS) == greatest for result in results)
        loop = sum(result.graph.has_directed("X1", "X1") for result in results)
        levels = (f"{np.mean(np.array(nulls) <= alpha):.1%}" for alpha in (0.01, 0.05))
        counts = (f"{count} of {len(results)}" for count in (right, loop))
        print("|", " | ".join([name, *counts, *levels]), "|")
        plot(axes, greatest, results)
        axes.set_title(name)
    figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=2)
    out.mkdir(parents=True, exist_ok=True)
    figure.savefig(out / "e-separation-figure-4.png", dpi=100)


if __name__ == "__main__":
    typer.run(main)
