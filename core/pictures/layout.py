"""One layout for all panels, so that a node or an edge has the same place in each.

The union of the graphs is placed, without arrowheads. Two nodes get as many strands between
them as any one panel needs, and each panel then puts its own heads on those strands.
"""

import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import ceil, sqrt
from typing import Any

from upton.core.formats.marked import marked_edges
from upton.core.graph import Name
from upton.core.pictures.geometry import Curve, Directions, Strand
from upton.core.pictures.graphviz import FONT_SIZE, place_with_graphviz
from upton.core.pictures.panel import Panel
from upton.core.pictures.polygon import place_on_polygon, suits_polygon

LINE_HEIGHT = 15
PADDING = 12


@dataclass(frozen=True)
class Shape:
    """A node: a circle if its label is short, or else a box with round corners."""

    label: str
    centre: complex
    size: complex
    round: bool
    shaded: bool
    marked: bool
    dashed: bool


@dataclass(frozen=True)
class Stroke:
    """An edge, as cubic Bézier pieces from the border of one shape to that of another."""

    ends: tuple[int, int]
    curve: Curve
    heads: tuple[bool, bool]
    highlighted: bool


@dataclass(frozen=True)
class Frame:
    title: str
    title_centre: complex
    centre: complex
    size: complex


@dataclass(frozen=True)
class Scene:
    shapes: list[Shape]
    strokes: list[Stroke]
    frames: list[Frame]


def visible(text: object, width: int) -> str:
    """The text in lines of at most `width` characters, with any control character spelled out."""
    shown = "".join(c if c.isprintable() else repr(c)[1:-1] for c in str(text))
    return "\n".join(textwrap.wrap(shown, width, max_lines=12, placeholder="..."))


def _strands(
    panel: Panel, index: dict[Name, int]
) -> Iterator[tuple[Strand, tuple[int, int], str, bool]]:
    """Each edge's strand, ends and mark, and whether it is highlighted."""
    lit = set(marked_edges(panel.highlighted)) if panel.highlighted is not None else set()
    used: Counter[tuple[int, int, bool]] = Counter()
    for u, mark, v in marked_edges(panel.graph):
        i, j = index[u], index[v]
        pair = min(i, j), max(i, j), mark == "<->"
        used[pair] += 1
        highlighted = (u, mark, v) in lit or (mark != "->" and (v, mark, u) in lit)
        yield Strand(*pair, used[pair]), (i, j), mark, highlighted


def lay_out(panels: Sequence[Panel]) -> Scene:
    nodes = dict.fromkeys(node for panel in panels for node in panel.graph.nodes)
    index = {node: i for i, node in enumerate(nodes)}
    labels = [visible(node, 28) for node in nodes]
    edges = [list(_strands(panel, index)) for panel in panels]
    # A strand runs the way of the first arrow on it, so that causes stand above their effects.
    direction: Directions = {}
    for strand, ends, *_ in sorted((e for own in edges for e in own), key=lambda e: e[2] != "->"):
        direction.setdefault(strand, ends)
    longest = max(map(len, labels))
    round_nodes = longest <= 3
    diameter = 32 if longest <= 2 else 40
    centres, sizes, curves, extent = (
        place_on_polygon(len(labels), direction, diameter)
        if round_nodes and suits_polygon(len(labels), direction)
        else place_with_graphviz(labels, direction, diameter if round_nodes else None)
    )

    # A title may widen its panel, and a lone panel the more.
    title_width = 0.6 * FONT_SIZE * max(len(panel.title) for panel in panels)
    width = max(extent.real, min(title_width, 170 if len(panels) > 1 else 360)) + 2 * PADDING
    titles = [visible(panel.title, int((width - PADDING) / (0.56 * FONT_SIZE))) for panel in panels]
    heading = LINE_HEIGHT * max(len(title.splitlines()) for title in titles) + 6 * any(titles)
    cell = complex(width, extent.imag + heading + 2 * PADDING)
    most = max(int(1000 / width), ceil(sqrt(len(panels) * cell.imag / width)))
    columns = ceil(len(panels) / ceil(len(panels) / most))

    scene = Scene([], [], [])
    for number, (panel, title, own) in enumerate(zip(panels, titles, edges, strict=True)):
        row, column = divmod(number, columns)
        corner = complex(column * (cell.real + PADDING), -row * (cell.imag + PADDING))
        shift = corner + complex((width - extent.real) / 2, PADDING)
        top = corner + complex(width / 2, cell.imag - (PADDING + heading) / 2)
        scene.frames.append(Frame(title, top, corner + cell / 2, cell))
        shape_of = {}
        for node in panel.graph.nodes:
            i = index[node]
            shape_of[i] = len(scene.shapes)
            styles: tuple[Any, ...] = panel.shaded, panel.marked, panel.dashed
            shaded, marked, dashed = (node in chosen for chosen in styles)
            scene.shapes.append(
                Shape(labels[i], centres[i] + shift, sizes[i], round_nodes, shaded, marked, dashed)
            )
        for strand, (i, j), mark, highlighted in own:
            curve = curves[strand] if direction[strand] == (i, j) else curves[strand][::-1]
            heads = mark == "<->", mark != "--"
            moved = [point + shift for point in curve]
            scene.strokes.append(Stroke((shape_of[i], shape_of[j]), moved, heads, highlighted))
    return scene
