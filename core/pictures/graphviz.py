"""Graphviz, which places all but the smallest graphs."""

import os
from functools import cache
from math import ceil, sqrt
from pathlib import Path
from typing import Any

from upton.core.errors import LimitError, UptonError
from upton.core.pictures.geometry import Directions, Placement

FONT_SIZE = 12
# Past this many edges, Graphviz is told to spend less on crossings and curves.
MAX_CAREFUL_EDGES = 100
# The cost of a layout grows fast with the number of layers that edges cross.
MAX_SPAN = 10_000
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


def _span(directions: Directions) -> int:
    """About how many layers the edges would cross in all."""
    import networkx

    graph = networkx.DiGraph(list(directions.values()))
    layer: dict[int, int] = {}
    for node in networkx.dfs_postorder_nodes(graph):
        layer[node] = 1 + max((layer.get(child, 0) for child in graph[node]), default=0)
    return sum(abs(layer[u] - layer[v]) for u, v in directions.values())


def place_with_graphviz(
    labels: list[str], directions: Directions, diameter: float | None
) -> Placement:
    """Place circles of the given diameter, or else boxes that fit their labels."""
    large = len(directions) > MAX_CAREFUL_EDGES
    if large and (span := _span(directions)) > MAX_SPAN:
        raise LimitError(
            f"The graph is too tangled to draw: its edges cross about {span:,} layers in all, and "
            f"the limit is {MAX_SPAN:,}. `upton convert` writes DOT for other programs."
        )
    union = graphviz().AGraph(directed=True, strict=False)
    in_a_row = max(6, ceil(sqrt(len(labels))))
    union.graph_attr.update(nodesep=0.4, ranksep=0.5, pack=14, packmode=f"array_i{in_a_row}")
    if large:
        union.graph_attr.update(nslimit=0.5, nslimit1=1, mclimit=0.2, ranksep=0.9)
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
    union.layout("dot")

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
