from itertools import pairwise, product

import networkx as nx
import pytest
import sympy
from hypothesis import given

from support.pdags import random_dag, rngs
from upton import Graph, LimitError, wright_expansion


@given(rngs)
def test_the_paths_are_those_with_no_collider(rng):
    dag = random_dag(rng, 7)
    u, v = rng.sample(dag.nodes, 2)
    skeleton, arrows = nx.Graph(dag.directed), set(dag.directed)
    skeleton.add_nodes_from(dag.nodes)
    wanted = [
        tuple(path)
        for path in nx.all_simple_paths(skeleton, u, v)
        if not any({(a, b), (c, b)} <= arrows for (a, b), (_, c) in pairwise(pairwise(path)))
    ]
    paths = wright_expansion(dag, u, v).paths
    assert sorted(path.nodes for path in paths) == sorted(wanted)
    assert all(set(path.edges) <= arrows for path in paths)


def ladder(layers):
    rungs = [[f"l{i}", f"r{i}"] for i in range(layers)]
    return [edge for pair in pairwise([["top"], *rungs, ["a"]]) for edge in product(*pair)]


def test_dead_ends_are_not_explored():
    g = Graph(directed=[*ladder(60), ("a", "y")])
    assert str(wright_expansion(g, "a", "y")) == "cov(a, y) = b[a,y]"
    assert str(wright_expansion(g, "y", "a")) == "cov(y, a) = b[a,y]"


def test_too_many_paths_are_refused():
    g = Graph(directed=ladder(3))
    assert len(wright_expansion(g, "top", "a", limit=8).paths) == 8
    with pytest.raises(LimitError, match="More than 7 paths with no collider join top and a"):
        wright_expansion(g, "top", "a", limit=7)


def test_a_deep_chain():
    g = Graph(directed=pairwise(range(5000)))
    assert [len(wright_expansion(g, *ends).paths) for ends in [(0, 4999), (4999, 0)]] == [1, 1]


def test_names_are_never_read_as_algebra():
    expression = wright_expansion('"x + 1" <- I -> "a,b"', "x + 1", "a,b").expression
    assert expression == sympy.Symbol('b[I,"x + 1"]') * sympy.Symbol('b[I,"a,b"]')


@pytest.mark.parametrize(("v", "text"), [("b", "cov(a, b) = 0\n"), ("a", "cov(a, a) = 1\n  a\n")])
def test_a_collider_and_a_variance(upton, v, text):
    assert upton("wright", "a -> c; b -> c", "--from", "a", "--to", v).out == text


def test_json(upton):
    assert upton("wright", "z -> a; z -> y", "--from", "a", "--to", "y", "--json").json == {
        "ends": ["a", "y"],
        "covariance": "b[z,a]*b[z,y]",
        "paths": [
            {"nodes": ["a", "z", "y"], "edges": [["z", "a"], ["z", "y"]], "term": "b[z,a]*b[z,y]"}
        ],
    }


@pytest.mark.parametrize(
    ("graph", "to", "message"),
    [
        ("a -- y", "y", "is undirected"),
        ("a <-> y", "y", "bidirected"),
        ("a -> y; y -> b; b -> a", "y", "directed cycle"),
        ("a -> y", "x", "no node 'x'"),
        ("a -> y", "a,y", "--to takes one node"),
    ],
)
def test_bad_input(upton, graph, to, message):
    done = upton("wright", graph, "--from", "a", "--to", to)
    assert done.status and message in done.err
