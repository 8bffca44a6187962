"""A scene as SVG, PNG or PDF, painted by Graphviz with every place fixed."""

import re
from collections.abc import Iterator
from math import sqrt

from upton.core.pictures.geometry import shortened
from upton.core.pictures.graphviz import FONT_SIZE, escaped, graphviz
from upton.core.pictures.layout import Scene, Stroke

# Okabe and Ito's blue and vermilion, which colour-blind readers can tell apart.
INK, SHADE, MARK, HIGHLIGHT, RULE = "#222222", "#cccccc", "#0072b2", "#d55e00", "#dddddd"
MAX_PIXELS = 30_000_000
MAX_SIDE_PIXELS = 30_000


def render(scene: Scene, format: str) -> bytes:
    picture = graphviz().AGraph(string="\n".join(_statements(scene, format)))
    picture.has_layout = True
    content: bytes = picture.draw(format=format)
    picture.close()
    if format == "svg":
        # Without ids and a prologue, any number of pictures can stand in one HTML page.
        content = content[content.index(b"<svg") :]
        content = re.sub(rb"<!--.*?-->\n|<title>.*?</title>\n", b"", content)
        content = re.sub(rb'<g id="\w+"', b"<g", content)
    return content


def _statements(scene: Scene, format: str) -> Iterator[str]:
    yield "digraph { pad=0.06; outputorder=edgesfirst"
    if format == "png":
        corners = [
            frame.centre + side * frame.size / 2 for frame in scene.frames for side in (1, -1)
        ]
        width = (max(c.real for c in corners) - min(c.real for c in corners)) / 72
        height = (max(c.imag for c in corners) - min(c.imag for c in corners)) / 72
        dpi = min(192, sqrt(MAX_PIXELS / width / height), MAX_SIDE_PIXELS / max(width, height))
        yield f"dpi={dpi:.1f}"
    yield f'node [fontname=Helvetica, fontsize={FONT_SIZE}, fontcolor="{INK}", fixedsize=shape]'
    for i, frame in enumerate(scene.frames):
        if len(scene.frames) > 1:
            yield f'f{i} [shape=box, label="", color="{RULE}", {_box(frame.centre, frame.size)}]'
        if frame.title:
            title = escaped(frame.title)
            yield f't{i} [shape=plain, label="{title}", pos="{_point(frame.title_centre)}"]'
    for i, shape in enumerate(scene.shapes):
        style = "filled" + ",dashed" * shape.dashed + ",rounded" * (not shape.round)
        yield (
            f'{i} [label="{escaped(shape.label)}", {_box(shape.centre, shape.size)}, '
            f'shape={"circle" if shape.round else "box"}, style="{style}", '
            f'fillcolor="{SHADE if shape.shaded else "white"}", '
            f'color="{MARK if shape.marked else INK}", penwidth={2.4 if shape.marked else 1}]'
        )
    for stroke in sorted(scene.strokes, key=lambda stroke: stroke.highlighted):
        direction = ("none", "forward", "both")[sum(stroke.heads)]
        yield (
            f'{stroke.ends[0]} -> {stroke.ends[1]} [dir={direction}, pos="{_spline(stroke)}", '
            f'color="{HIGHLIGHT if stroke.highlighted else INK}", arrowsize=0.75, '
            f"penwidth={2.2 if stroke.highlighted else 1}]"
        )
    yield "}"


def _point(place: complex) -> str:
    return f"{place.real:.2f},{place.imag:.2f}"


def _box(centre: complex, size: complex) -> str:
    return f'pos="{_point(centre)}", width={size.real / 72:.4f}, height={size.imag / 72:.4f}'


def _spline(stroke: Stroke) -> str:
    """The curve as Graphviz wants it: the tips of the heads, then the part between the heads."""
    curve, tips = stroke.curve, []
    length = 10.5 if stroke.highlighted else 8.3
    if stroke.heads[0]:
        tips.append(f"s,{_point(curve[0])}")
        curve = shortened(curve[::-1], length)[::-1]
    if stroke.heads[1]:
        tips.append(f"e,{_point(curve[-1])}")
        curve = shortened(curve, length)
    return " ".join([*tips, *map(_point, curve)])
