"""Figure 2 of Manten et al., "An Asymmetric Independence Model for Causal Discovery on Path
Spaces": the twelve DGs of one Markov equivalence class, with the greatest last.

    python examples/e_separation_figure_2.py [--out FOLDER]
"""

from itertools import combinations
from pathlib import Path

import typer

from upton import Graph, Panel, draw, greatest_dg, independence_model

EXAMPLE = Graph("X1 -> X2; X2 -> X4; X4 -> X2; X2 -> X3")


def main(out: Path = Path()) -> None:
    greatest, model = greatest_dg(EXAMPLE), independence_model(EXAMPLE)
    # Each member lies within the greatest. Whole models are compared, to check Theorem 3.13.
    subgraphs = [
        Graph(nodes=EXAMPLE.nodes, directed=arrows)
        for count in range(greatest.edge_count + 1)
        for arrows in combinations(greatest.directed, count)
    ]
    members = [g for g in subgraphs if independence_model(g) == model]
    shared = set.intersection(*(set(g.directed) for g in members))
    panels = []
    for number, g in enumerate(members, 1):
        print(f"{number:2}  {g}")
        title = f"{number}, the greatest" if g == greatest else str(number)
        panels.append(Panel(g, title, highlighted=Graph(directed=set(g.directed) - shared)))
    out.mkdir(parents=True, exist_ok=True)
    draw(panels, out / "e-separation-figure-2.svg")


if __name__ == "__main__":
    typer.run(main)
