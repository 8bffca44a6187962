import networkx
import pytest

from upton import Graph, InputError, read_knowledge
from upton.core.formats.knowledge import Knowledge, parse_knowledge

GRAPH = Graph('a -- b -- x1 -- x2; a -- x1; x2 -- "y z"')


def parse(*lines):
    return parse_knowledge("\n".join(["/knowledge", *lines]), GRAPH)


def test_sections():
    assert parse(
        "addtemporal",
        "2 x* y.z",
        "1 a gone",
        "",
        "forbiddirect",
        "b a",
        "a x2",
        "requiredirect",
        "b x1",
    ) == Knowledge((("b", "x1"),), (("b", "a"),), (("a",), ("x1", "x2", "y z")), ("gone",))


def test_tier_flags():
    assert set(parse("addtemporal", "1* a b", "2 x1").forbidden) == {("a", "b"), ("b", "a")}
    assert parse("addtemporal", "1- a", "2 b", "3 x1").forbidden == (("a", "x1"),)


def test_groups():
    knowledge = parse("requiredgroup", "a b", "x1", "forbiddengroup", "x2", 'x1 "y z"')
    assert knowledge.required == (("a", "x1"), ("b", "x1"))
    assert knowledge.forbidden == (("x2", "x1"), ("x2", "y z"))


def test_commas():
    text = "/knowledge comma\naddtemporal\n0  a, y z\nrequiredirect\nx2,y z"
    assert parse_knowledge(text, GRAPH) == Knowledge((("x2", "y z"),), (), (("a", "y z"),))


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["tiers"], "Line 2: Expected one of"),
        (["addtemporal", "a b"], "Line 3: Expected the number"),
        (["addtemporal", "1 a", "2 a"], "Line 4: 'a' is in tier 1"),
        (["addtemporal", "1 A B"], "None of its names"),
        (["requiredirect", "a x3"], "Line 3: The graph has no node 'x3'"),
        (["forbiddirect", "a b x1"], "Line 3: Expected two names"),
        (["forbiddengroup", "a b"], "Line 3: Expected a line of effects"),
    ],
)
def test_refusals(lines, message):
    with pytest.raises(InputError, match=message):
        parse(*lines)


@pytest.mark.parametrize("graph", ["a -- b", networkx.Graph([("a", "b")])])
def test_knowledge_is_read_for_any_form_of_graph(graph, tmp_path):
    path = tmp_path / "knowledge.txt"
    path.write_text("/knowledge\nforbiddirect\na b\n")
    assert read_knowledge(path, graph) == Knowledge(forbidden=(("a", "b"),))
