"""Examples 4 and 5 and Table 2 of Guo and Perković, "Minimal Enumeration of All Possible Total
Effects in a Markov Equivalence Class".

    python examples/idgraphs_examples.py [--seed S] [--out FOLDER]
"""

from itertools import combinations
from pathlib import Path

import numpy as np
import typer

from upton import Estimate, Graph, cpdag, draw, estimate_effects, idgraphs, possible_effects

EXAMPLES = {
    4: (Graph("A -> Y; A -- V1; V1 -- Y; A -- V2; V1 -- V2"), ["A"]),
    5: (Graph(undirected=combinations(["A1", "A2", "V1", "Y"], 2)), ["A1", "A2"]),
}
# The linear model of Section 4, whose errors are standard normal.
SLOPES = {("A1", "A2"): 1, ("A1", "V"): 1, ("A2", "V"): 2, ("A1", "Y"): 2, ("A2", "Y"): 1}


def examples(out: Path) -> None:
    print("| Example | Method 1 | Method 2 | Method 3 | IDGraphs |\n|---|---|---|---|---|")
    for number, (g, treatments) in EXAMPLES.items():
        counts = [len(list(idgraphs(g, treatments, "Y", method=m))) for m in (1, 2, 3, 4)]
        print("|", " | ".join(map(str, [number, *counts])), "|")
        panels = [effect.panel for effect in possible_effects(g, treatments, "Y")]
        draw(panels, out / f"idgraphs-example-{number}.svg")


def table_2(seed: int) -> None:
    dag = Graph(directed=SLOPES)
    slopes = np.array([[SLOPES.get((u, v), 0) for v in dag.nodes] for u in dag.nodes])
    total = np.linalg.inv(np.eye(len(slopes)) - slopes)
    data = np.random.default_rng(seed).normal(size=(100, len(slopes))) @ total
    print("\n| Treatment | True possible effects | Estimates from 100 rows |\n|---|---|---|")
    for treatments in (["A1"], ["A1", "A2"]):
        question = cpdag(dag), treatments, "Y"
        exact = estimate_effects(*question, covariance=total.T @ total, names=dag.nodes)
        sampled = estimate_effects(*question, data, names=dag.nodes)
        print(f"| {', '.join(treatments)} | {listed(exact)} | {listed(sampled)} |")


def listed(estimates: list[Estimate]) -> str:
    texts = (", ".join(f"{round(x, 1) + 0:g}" for x in e.value["Y"].values()) for e in estimates)
    return ", ".join(f"({text})" if "," in text else text for text in texts)


def main(seed: int = 0, out: Path = Path()) -> None:
    out.mkdir(parents=True, exist_ok=True)
    examples(out)
    table_2(seed)


if __name__ == "__main__":
    typer.run(main)
