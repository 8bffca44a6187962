"""Graphviz, which places all but the smallest graphs."""

import os
from functools import cache
from math import ceil, sqrt
from pathlib import Path
from typing import Any

from upton.core.errors import UptonError
from upton.core.pictures.geometry import Directions, Placement

FONT_SIZE = 12
# Layers show the direction of causes, but take too long to find in a larger graph.
MAX_LAYERED_EDGES = 800
ESCAPES = {"\\": "\\\\", "\n": "\\n", "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"}


def graphviz() -> Any:
    try:
        import pygraphviz
    except ImportError:
        raise UptonError(
            'Pictures need the extra `draw`. In a clone of upton, run: pip install ".[draw]"'
        ) from None
    _load_fonts(pygraphviz)
    return pygraphviz


@cache
def _load_fonts(pygraphviz: Any) -> None:
    """On first use, the wheel's old fontconfig warns of harmless settings that it does not know."""
    stderr = os.dup(2)
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
            pygraphviz.AGraph(string="graph { a }").layout("dot")
    finally:
        os.dup2(stderr, 2)
        os.close(stderr)


def escaped(text: str) -> str:
    """A label in which Graphviz finds no escape, entity or HTML but those put in here."""
    return text.translate(str.maketrans(ESCAPES))


def place_with_graphviz(
    labels: list[str], directions: Directions, diameter: float | None
) -> Placement:
    """Place circles of the given diameter, or else boxes that fit their labels."""
    union = graphviz().AGraph(directed=True, strict=False)
    in_a_row = max(6, ceil(sqrt(len(labels))))
    union.graph_attr.update(nodesep=0.4, ranksep=0.5, pack=14, packmode=f"array_i{in_a_row}")
    union.graph_attr.update(overlap="prism", sep="+6", nslimit=20)
    union.node_attr.update(fontname="Helvetica", fontsize=FONT_SIZE, height=0.4, width=0.4)
    if diameter:
        union.node_attr.update(shape="circle", width=diameter / 72, height=diameter / 72)
    else:
        union.node_attr.update(shape="box", margin="0.12,0.05")
    union.edge_attr.update(dir="none")
    for i, label in enumerate(labels):
        union.add_node(i, label="" if diameter else escaped(label))
    for key, (strand, (i, j)) in enumerate(directions.items()):
        # Loops go on the right, so a bidirected one is sent to the left.
        ports = {"tailport": "w", "headport": "w"} if i == j and strand.bidirected else {}
        union.add_edge(i, j, key=key, **ports)
    union.layout("dot" if len(directions) <= MAX_LAYERED_EDGES else "sfdp")

    left, bottom, right, top = map(float, union.graph_attr["bb"].split(","))

    def place(text: str) -> complex:
        return complex(*map(float, text.split(","))) - complex(left, bottom)

    nodes = [union.get_node(i).attr for i in range(len(labels))]
    placement = Placement(
        [place(node["pos"]) for node in nodes],
        [72 * complex(float(node["width"]), float(node["height"])) for node in nodes],
        {
            strand: list(map(place, union.get_edge(i, j, key).attr["pos"].split()))
            for key, (strand, (i, j)) in enumerate(directions.items())
        },
        complex(right - left, top - bottom),
    )
    union.close()
    return placement
