import random

import pytest

from support.mixed_graphs import SEPARATIONS, Literal, random_dmg
from upton import (
    Graph,
    InputError,
    UptonError,
    d_separated,
    e_separated,
    independence_model,
    mu_separated,
    open_walk,
    separated,
    sigma_separated,
)

NAMED = {"d": d_separated, "sigma": sigma_separated, "mu": mu_separated, "e": e_separated}


@pytest.mark.parametrize("separation", SEPARATIONS)
def test_answers_and_walks_follow_the_definition(separation):
    rng = random.Random(1)
    answers = []
    for _ in range(250):
        g = random_dmg(rng, range(rng.randint(1, 7)))
        for _ in range(6):
            a, b = (rng.choices(g.nodes, k=rng.choice([0, 1, 1, 1, 1, 2, 3])) for _ in "ab")
            given = [v for v in g.nodes if rng.random() < 0.35]
            literal = Literal(g, a, b, given, separation)
            answers.append(literal.separated())
            assert NAMED[separation](g, a, b, given) is answers[-1]
            walk = open_walk(g, a, b, given, separation=separation)
            assert (walk is None) == answers[-1]
            if walk:
                nodes = list(zip(walk.nodes, walk.times, strict=True)) if walk.times else walk.nodes
                assert literal.is_open(nodes, walk.marks)
                assert walk.graph <= g
    assert 0.2 < sum(answers) / len(answers) < 0.8


@pytest.mark.parametrize(
    ("text", "a", "b", "given", "separation", "answer"),
    [
        ("a <-> b; b <-> c", "a", "c", [], "d", True),
        ("a -> c; b <-> c", "a", "b", ["c"], "d", False),
        ("a -> b; b -> c; b <-> c", "a", "c", [], "sigma", False),
        ("a -> b; b -> a; c -> a; d -> a", "c", "d", [], "sigma", True),
        ("a -> a; b", "a", "b", [], "sigma", True),
        ("a", "a", "a", [], "d", False),
        ("a", "a", "a", [], "mu", True),
        ("a", "a", "a", [], "e", True),
        ("a <-> a", "a", "a", [], "e", False),
        ("a -> b", "a", "b", ["b"], "sigma", True),
        ("a -> b", "a", "b", ["b"], "e", False),
        ("a -> b; c -> b", "a", "c", ["b"], "mu", True),
        ("a -> b; c -> b", "a", "c", ["b"], "e", False),
    ],
)
def test_known_answers(text, a, b, given, separation, answer):
    assert separated(Graph(text), a, b, given, separation=separation) is answer


@pytest.mark.parametrize("separation", SEPARATIONS)
def test_exponentially_many_paths(separation):
    layers = [(2 * i, 2 * i + 1) for i in range(40)]
    g = Graph(directed=[(u, v) for i in range(39) for u in layers[i] for v in layers[i + 1]])
    assert separated(g, 0, 79, layers[38], separation=separation)
    assert len(open_walk(g, 0, 79, separation=separation).marks) == 39


def test_walks_print():
    walk = open_walk(Graph('"a a" -> b; c <-> b'), "a a", "c", "b", separation="e")
    assert str(walk) == '"a a_0" -> b_0 <-> c_1'
    assert walk.as_json() == {
        "nodes": ["a a", "b", "c"],
        "marks": ["->", "<->"],
        "times": [0, 0, 1],
        "text": str(walk),
    }


@pytest.mark.parametrize("separation", ["sigma", "mu", "e"])
def test_undirected_edges_are_refused(separation):
    with pytest.raises(InputError, match=r"not defined for undirected edges.*b -- c"):
        separated(Graph("a -> b; b -- c"), "a", "c", separation=separation)


def test_bad_arguments_are_named():
    with pytest.raises(InputError, match="no node 'x'"):
        e_separated(Graph("a -> b"), "a", "b", "x")
    with pytest.raises(InputError, match="not 'm'"):
        separated(Graph("a -> b"), "a", "b", separation="m")


def test_a_cpdag_answers_for_its_dags():
    dag = Graph("a -> b; b -> c; c -> e; d -> e; e -> f")
    cpdag = Graph("a -- b; b -- c; c -> e; d -> e; e -> f")
    assert independence_model(cpdag, separation="d") == independence_model(dag, separation="d")


def test_a_graph_that_represents_no_dag_is_refused():
    with pytest.raises(UptonError, match="represents no DAG"):
        d_separated(Graph("a -- b; b -- c; c -- d; d -- a"), "a", "c")
