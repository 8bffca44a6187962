import random
import re
import shutil
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from upton import Graph, InputError, LimitError, Panel, draw, to_svg
from upton.core.formats.marked import from_marks
from upton.core.pictures.layout import lay_out
from upton.core.pictures.render import HIGHLIGHT, SHADE

pytest.importorskip("pygraphviz")

MARKUP = ["<script>x</script>", "&amp;", '"\\N\\', "$x_1^2$ 5% #{~}", "-->", "σ é", "\\input{x}"]


def elements(svg, tag):
    return list(ElementTree.fromstring(svg).iter(f"{{http://www.w3.org/2000/svg}}{tag}"))


@pytest.mark.parametrize("seed", range(30))
def test_the_scene_shows_exactly_the_graph(seed):
    rng = random.Random(seed)
    nodes = [
        rng.choice(["v", "v", "long name "]) * (seed % 2) + str(i) for i in range(1 + seed // 3)
    ]
    marks = ["->", "->", "--", "<->"]
    edges = [(rng.choice(nodes), rng.choice(marks), rng.choice(nodes)) for _ in range(seed)]
    graph, lit = from_marks(nodes, edges), from_marks(nodes[::-1], edges[:2])
    scene = lay_out([Panel(graph, highlighted=lit)])

    def nearest(point):
        def distance(shape):
            away = point - shape.centre
            return max(abs(away.real) - shape.size.real / 2, abs(away.imag) - shape.size.imag / 2)

        return min(scene.shapes, key=distance).label

    def seen(strokes):
        mark = ["--", "->", "<->"]
        edges = [(nearest(s.curve[0]), mark[sum(s.heads)], nearest(s.curve[-1])) for s in strokes]
        return from_marks(nodes, edges)

    assert seen(scene.strokes) == graph
    assert seen(stroke for stroke in scene.strokes if stroke.highlighted) == lit
    assert len({frozenset(stroke.curve) for stroke in scene.strokes}) == graph.edge_count
    assert to_svg(graph).count('class="edge"') == graph.edge_count


def test_panels_share_a_layout():
    scene = lay_out([Panel(Graph("a -> b -- c")), Panel(Graph("c -> b -> a"))])
    first, second = (
        {s.label: s.centre for s in part} for part in (scene.shapes[:3], scene.shapes[3:])
    )
    shift = scene.frames[1].centre - scene.frames[0].centre
    assert shift.real > scene.frames[0].size.real
    assert second == pytest.approx({name: centre + shift for name, centre in first.items()})


def test_shading_and_highlighting():
    svg = to_svg(Panel(Graph("a -> b <-> c -> d"), shaded="b", highlighted=Graph("c <-> b")))
    assert [e.get("fill") for e in elements(svg, "ellipse")].count(SHADE) == 1
    assert [e.get("stroke") for e in elements(svg, "path")].count(HIGHLIGHT) == 1
    assert [e.get("fill") for e in elements(svg, "polygon")].count(HIGHLIGHT) == 2


def test_markup_stays_text():
    svg = to_svg(Panel(Graph(nodes=[*MARKUP, "\0"]), "<i>&lt;"))
    assert {text.text for text in elements(svg, "text")} == {*MARKUP, "\\x00", "<i>&lt;"}
    assert not re.search("<script|<!--| id=", svg)


@pytest.mark.parametrize(
    ("suffix", "start"), [("svg", b"<svg"), ("PNG", b"\x89PNG"), ("pdf", b"%PDF"), ("tex", b"%")]
)
def test_formats(tmp_path, suffix, start):
    draw(Graph("a -> b"), tmp_path / f"g.{suffix}")
    assert (tmp_path / f"g.{suffix}").read_bytes().startswith(start)


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs LaTeX with TikZ")
def test_tikz_compiles(tmp_path):
    graph = Graph("a -> a <-> b -> a; b -- c", nodes=[*MARKUP, "long [name] " * 9])
    panel = Panel(graph, "50% & more", shaded="a", marked="b", dashed="c", highlighted="a <-> b")
    draw([panel, graph], tmp_path / "g.tex")
    paper = r"\documentclass{article}\usepackage{tikz}\begin{document}\input{g}\end{document}"
    (tmp_path / "paper.tex").write_text(paper)
    done = subprocess.run(
        ["pdflatex", "-interaction=nonstopmode", "paper"], cwd=tmp_path, capture_output=True
    )
    assert done.returncode == 0, done.stdout


def test_refusals(tmp_path):
    with pytest.raises(LimitError, match="TeX"):
        draw(Graph(directed=[(i, i + 1) for i in range(300)]), tmp_path / "g.tex")
    with pytest.raises(InputError, match="no node 'c'"):
        Panel(Graph("a -> b"), shaded="c")
    with pytest.raises(InputError, match="highlight b -> a"):
        Panel(Graph("a -> b"), highlighted=Graph("b -> a"))
    with pytest.raises(InputError, match="nothing"):
        to_svg([])
    with pytest.raises(LimitError):
        to_svg(iter(lambda: Graph("a"), None))
    with pytest.raises(LimitError, match="tangled"):
        to_svg(Graph(directed=[(i, j) for i in range(60) for j in range(i)]))


def test_notebooks_fall_back_on_text(monkeypatch):
    assert Graph("a -> b")._repr_svg_().startswith("<svg")
    assert Graph(nodes=range(1000))._repr_svg_() is None
    monkeypatch.setitem(sys.modules, "pygraphviz", None)
    assert Graph("a -> b")._repr_svg_() is None
