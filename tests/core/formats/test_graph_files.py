"""Each format's own rules, and then what must hold of them all."""

import random
import unicodedata
from itertools import pairwise

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from upton import (
    Graph,
    InputError,
    LimitError,
    MarkedGraph,
    format_graph,
    parse_graph,
    read_graph,
    write_graph,
)
from upton.core.formats import text as text_module

TETRAD = "Graph Nodes:\n{}\n\nGraph Edges:\n{}\n"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("dag { a -> b <- c d }", "a -> b; c -> b; d"),
        ("pdag G{a--b;b<->c}", "a -- b; b <-> c"),
        ("{a b} -> {c -> d}", "a -> c; a -> d; b -> c; b -> d; c -> d"),
        ('dag { bb="0,0,1,1" a [pos="-1,2"] a -> b [beta=-.3, x=1e-05] }', "a -> b"),
        ('dag { graph [bb="0,0,1,1"] "x-1" -> "y " + "z" }', '"x-1" -> "y z"'),
        (r'dag { "a\"b" -> "c\d" }', r'"a\"b" -> "c\\d"'),
        ("dag { o -> b\n o->c\n a <- o d}", "o -> b; o -> c; o -> a; d"),
        ("dag -> graph; digraph", "dag -> graph; digraph"),
        ("digraph { a -> b -> c [dir=back] }", "b -> a; c -> b"),
        ("graph { a -- b; b -- c [dir=forward] }", "a -- b; b -> c"),
        ("digraph { a -> b [arrowtail=normal]; c -> d [arrowhead=none] }", "a -> b; c -- d"),
        ("digraph { a -> b; edge [dir=both]; {edge [dir=none] c -> d} e -> f }", "a->b;c--d;e<->f"),
        ("digraph { a -> b [dir=both, arrowhead=none] }", "b -> a"),
        ("strict digraph { a -> b; a -> b [dir=both] }", "a <-> b"),
        ("digraph { a -> b; a -> b [dir=both] }", "a -> b; a <-> b"),
        ("digraph { subgraph cluster { a -> b } a:n -> c:p:s }", "a -> b; a -> c"),
        ("digraph { a -> b [style=invis] }", "a; b"),
        (
            'digraph { 0 [label=x] 1 [label="y &amp; z"] 2 [label=<<b>w</b>>] 0->1 }',
            'x->"y & z"; w',
        ),
        ('/* c */ DiGraph "g" { a [label=Age] // a -> c\n a -> "node" }', "a -> node"),
        ("digraph { a -> b [type=bidirected]; b -> a [type=bidirected] }", "a <-> b"),
        (TETRAD.format("a,b,c", "1. a <-- b dd nl\n\n2. b --- c\nc <-> a"), "b->a; b--c; a<->c"),
        (TETRAD.format("a;b", "1. a --> b [a --> b]:0.9;[a o-> b]:0.1;"), "a -> b"),
        (TETRAD.format("1;x y", "1. 1 --> x y\n\nGraph Attributes:\nBIC: -3"), '1 -> "x y"'),
        ('{"graph": {"nodes": [1, "b"], "directed": [[1, "b"]]}, "other": 1}', "1 -> b"),
        ("1; 2; 3", "1; 2; 3"),
        ("0 -> 1; 2; 3\n4 -> 1; 5; 6", "0 -> 1; 4 -> 1; 2; 3; 5; 6"),
    ],
)
def test_reading(text, expected):
    assert parse_graph(text).graph == Graph(expected)


def test_roles():
    read = parse_graph('dag { x [e] y [outcome,pos="1,2"] u [latent] v [u] z [adjusted] x -> y }')
    assert read == MarkedGraph(Graph("x -> y; u; v; z"), ("x",), ("y",), ("u", "v"), ("z",))
    assert parse_graph(TETRAD.format("(L);a", "1. L --> a")).latents == ("L",)
    for format in ("dagitty", "json"):
        assert parse_graph(format_graph(read, format=format)) == read
    assert parse_graph(format_graph(read, format="tetrad")).latents == read.latents


@pytest.mark.parametrize(
    ("text", "message"),
    [
        *(
            (f"dag {{ a {m} b }}", "Circle")
            for m in ["o->", "<-o", "o-o", "--o", "@->", "<-@", "@-@"]
        ),
        ("pag { a -> b }", "PAG"),
        ("mag { a -> b }", "MAG"),
        ("cpdag { a -> b }", "header"),
        ("dag {\n x-1 -> b }", "Line 2, column 3: Unexpected '-'"),
        ("dag { x -1 }", "column 9"),
        ("dag { a → b }", "column 9: Unexpected '→'"),
        ("dag { a -> b", "column 13: Expected '}'"),
        ("dag { a } dag { b }", "column 11: Expected nothing"),
        ('dag { "a }', "never closed"),
        ("a -> {b} /* c -> d", "never closed"),
        ("dag { s [selected] }", "selection"),
        ("a -> x[1]", "column 7"),
        ("a -> x_{t}", "column 8"),
        ("digraph { a -> b [arrowhead=odot] }", "a --o b. Circle"),
        ("digraph { a -- b }", "column 13: DOT writes"),
        ("graph { a -> b }", "--format dagitty"),
        *(
            (f"digraph {{ {n} -> b }}", "column 11: .* quotes")
            for n in ["x-1", "x.1", "1x", "node"]
        ),
        ("digraph { a -> b [dir=up] }", "column 23: dir is"),
        ("digraph { 0 [label=a] 1 [label=a] }", "2 nodes have the label 'a'"),
        (TETRAD.format("a;b", "1. a o-> b"), "Line 5, column 6: Circle"),
        (TETRAD.format("a;b", "1. a --> c"), "Line 5, column 10: 'c' is not"),
        (TETRAD.format("a;b", "1. a -> b"), "Line 5, column 1: Expected an edge"),
        (TETRAD.format("a;b;c", "1. a --> b --> c"), "is not under"),
        (TETRAD.format("a;a", ""), "twice"),
        (TETRAD.format("a", "") * 2, "second graph"),
        ("Graph Nodes:\na;b\n1. a --> b", "Expected 'Graph Edges:'"),
        ('{"nodes": ["a"], "directed": [["a", "b"]]}', "'b', which is not in 'nodes'"),
        ('{"nodes": ["a"], "edges": []}', "no key 'edges'"),
        ('{"nodes": ["a"], "nodes": ["b"]}', "twice"),
        ('{"nodes": ["a",\n]}', "Line [12], column"),
        (";a;b\na;0;1\nb;0;0", "needs its convention"),
        ("/knowledge\naddtemporal", "knowledge file"),
        ("dag { }", "no nodes"),
        ("# nothing", "no nodes"),
    ],
)
def test_refusals(text, message):
    with pytest.raises(InputError, match=message):
        parse_graph(text)


def test_limits(tmp_path, monkeypatch):
    many = " ".join(map(str, range(3000)))
    for text in (
        "dag " + "{" * 10_000,
        "digraph " + "{" * 10_000,
        '{"nodes": ' + "[" * 200_000,
        f"dag {{ {{{many}}} -> {{{many}}} }}",
    ):
        with pytest.raises(LimitError):
            parse_graph(text)
    monkeypatch.setattr(text_module, "MAX_BYTES", 5)
    (tmp_path / "g").write_text("a -> b")
    with pytest.raises(LimitError):
        read_graph(tmp_path / "g")


AWKWARD = ["graph", "node", "o", "0", "1", "-1", "a b", 'q"', "b\\", '\\"', "\\N", "&amp;", "<b>"]
AWKWARD += ["=1+1", "'=", "é", "a,b", "a;b", "x->y", "#c", "# c", "{", "[e]", "NA", "Total", "1.5"]
NAMES = st.sampled_from(AWKWARD) | st.text(min_size=1, max_size=4).map(
    lambda name: unicodedata.normalize("NFC", name)
)


@st.composite
def graphs(draw, kinds=("directed", "undirected", "bidirected")):
    nodes = draw(st.lists(NAMES, min_size=1, max_size=5, unique=True))
    edges = st.lists(st.tuples(st.sampled_from(nodes), st.sampled_from(nodes)), max_size=4)
    return Graph(nodes=nodes, **{kind: draw(edges) for kind in kinds})


@pytest.mark.parametrize("format", ["arrows", "dot", "json", "dagitty", "tetrad"])
@given(graph=graphs())
@example(graph=Graph(directed=pairwise(AWKWARD)))
def test_round_trip(format, graph):
    try:
        text = format_graph(graph, format=format)
    except InputError:
        assert format == "tetrad" or (format == "dagitty" and "\\" in ascii(graph.nodes))
        assert format == "tetrad" or not all(map(str.isprintable, graph.nodes))
    else:
        assert parse_graph(text).graph == graph


@given(graph=graphs(kinds=["directed"]))
@example(graph=Graph(directed=pairwise(AWKWARD)))
def test_matrix_round_trip(graph):
    try:
        text = format_graph(graph, format="matrix", matrix="row-cyclic")
    except InputError:
        assert not set(graph.nodes) <= set(AWKWARD)
    else:
        assert parse_graph(text, matrix="row-cyclic").graph == graph


SAMPLE = Graph('a -> bé; bé -- c; "d.1" -> c; e')
SUFFIXES = [".txt", ".dagitty", ".dot", ".tetrad", ".json", ".csv"]


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_files_as_people_save_them(tmp_path, suffix):
    path = tmp_path / f"g{suffix}"
    write_graph(SAMPLE, path, matrix="pcalg")
    clean = path.read_text("utf-8")
    for text in (
        "\ufeff" + clean.replace("\n", "\r\n"),
        clean.replace("\n", "\r"),
        "\n" + clean.replace("\n", " \n\n"),
        unicodedata.normalize("NFD", clean),
    ):
        path.write_bytes(text.encode())
        assert read_graph(path, matrix="pcalg") == SAMPLE
    for encoding in ("latin-1", "utf-16"):
        path.write_text(clean, encoding)
        with pytest.raises(InputError, match=f"g{suffix}: This is not UTF-8"):
            read_graph(path, matrix="pcalg")


def test_a_refused_write_leaves_the_file(tmp_path):
    path = tmp_path / "g.dot"
    path.write_text("precious")
    with pytest.raises(InputError, match="name of its own"):
        write_graph(Graph(nodes=[1, "1"]), path)
    assert path.read_text() == "precious"


PIECES = [*'"\\{}[]=;,:<>-@#\n\t \0+.é\u0301', "->", "--", "o", "/*", "0", "-1", "node", "subgraph"]


@pytest.mark.parametrize("format", ["arrows", "dagitty", "dot", "tetrad", "json", "matrix"])
def test_fuzzing_gives_a_graph_or_an_input_error(format):
    rng = random.Random(format)
    sample = format_graph(SAMPLE, format=format, matrix="row")
    refused = 0
    for _ in range(1000):
        text = sample
        for _ in range(rng.randint(1, 4)):
            at = rng.randint(0, len(text))
            text = text[:at] + rng.choice(["", *PIECES]) + text[at + rng.choice([0, 0, 1, 3, 99]) :]
        try:
            graph = parse_graph(text, format=rng.choice([format, None]), matrix="row").graph
        except InputError:
            refused += 1
        else:
            assert Graph(str(graph)) == graph
    assert 0 < refused < 1000


def random_dot(rng, mark, depth=0):
    def end():
        if depth < 2 and rng.random() < 0.25:
            heading = rng.choice(["", "subgraph ", "subgraph s ", "subgraph t "])
            return f"{heading}{{ {random_dot(rng, mark, depth + 1)} }}"
        return rng.choice(["a", "b", '"c"', "d:n", '"e" + "f"', "-1.5", '"q\\""', "a, g"])

    def attributes():
        pool = ["dir=none", "dir=both", "dir=back", "dir=forward", "arrowhead=none", "color=red"]
        return f"[{', '.join(rng.sample(pool, rng.randint(0, 2)))}]"

    statements = [
        lambda: f"edge {attributes()}",
        lambda: f"{end()} {mark} {end()} {attributes()}",
        lambda: f"{end()} {mark} {end()} {mark} {end()}",
        end,
    ]
    return "; ".join(rng.choice(statements)() for _ in range(rng.randint(1, 4)))


def test_dot_is_read_as_graphviz_reads_it():
    pygraphviz = pytest.importorskip("pygraphviz")
    rng = random.Random(0)
    for _ in range(200):
        kind, mark, plain = rng.choice([("digraph", "->", "forward"), ("graph", "--", "none")])
        text = f"{kind} {{ z; {random_dot(rng, mark)} }}"
        theirs = pygraphviz.AGraph(string=text)
        edges = {"directed": [], "undirected": [], "bidirected": []}
        for edge in theirs.edges(keys=False):
            direction = edge.attr["dir"] or plain
            tail = direction in ("back", "both")
            head = direction in ("forward", "both") and edge.attr["arrowhead"] != "none"
            ends = tuple(map(str, edge))
            edges[["undirected", "directed", "bidirected"][tail + head]].append(
                ends[::-1] if tail else ends
            )
        assert parse_graph(text).graph == Graph(nodes=map(str, theirs), **edges), text
