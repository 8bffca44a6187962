"""The examples in the claims' notes and in the paper, by a literal reading of E-separation."""

import random
from itertools import combinations, product

from support.mixed_graphs import Literal, random_dmg, subsets
from upton import Graph, e_separated, greatest_dg, has_inducing_path, latent_projection


def separated(text, a, b, given=""):
    return Literal(Graph(text), a, b, given, "e").separated()


def test_right_redundancy():
    assert not separated("x -> y", "x", "y", "y")


def test_left_weak_union():
    assert separated("x -> y", "xy", "x")
    assert not separated("x -> y", "xy", "x", "y")


def test_the_papers_example_for_left_weak_union_works_with_d_in_a():
    g = "a -> e; b -> e; e -> d"
    assert separated(g, "ad", "b")
    assert not separated(g, "ad", "b", "d")
    # With A = {a} as printed, the only D within A gives nothing.
    assert separated(g, "a", "b", "a")


def test_right_contraction():
    for g, a, b, d in [("x -> y", *"yxy"), ("b -> a; b -> d", *"abd")]:
        assert separated(g, a, b)
        assert separated(g, a, d, b)
        assert not separated(g, a, b + d)


def test_right_intersection():
    for g, a, b, c in [("x -> y", *"yxy"), ("b -> c; c -> a", *"abc")]:
        assert separated(g, a, b, c)
        assert separated(g, a, c, b)
        assert not separated(g, a, b + c)


def test_a_latent_parent_needs_a_loop():
    assert latent_projection(Graph("u -> x"), "u") == Graph("x <-> x")
    answers = [separated(g, "x", "x") for g in ("u -> x", "x <-> x", "x -> x", "x")]
    assert answers == [False, False, False, True]


def test_a_self_loop_hides_behind_its_own_node():
    assert separated("v -> v", "v", "v", "v")
    assert not separated("v -> v", "v", "v")


def test_a_bidirected_edge_does_not_join_a_node_to_itself():
    assert separated("v <-> w", "v", "v")


def test_an_inseparable_pair_without_an_inducing_path():
    g = "w -> x; x -> y; y -> v; v <-> x; y <-> w"
    assert not any(separated(g, "v", "w", given) for given in subsets("wxy"))
    assert not has_inducing_path(Graph(g), "v", "w")


def test_figure_1():
    # The graph is rebuilt from the description in Section 3.1.
    g = "1 -> 2; 1 -> 3; 2 -> 4; 4 -> 2"
    assert separated(g, "3", "1")
    assert not any(separated(g, "1", b, given) for b in "234" for given in subsets("234"))


def algorithm_1(nodes, independent, rng):
    """As printed, from the complete DG, with the tests of each size in a random order."""
    edges = set(product(nodes, nodes))
    for size in range(len(nodes)):
        tests = list(product(nodes, nodes, map(frozenset, combinations(nodes, size))))
        rng.shuffle(tests)
        for i, j, given in tests:
            if i not in given and all((k, j) in edges for k in given) and independent(i, j, given):
                edges.discard((i, j))
    return Graph(nodes=nodes, directed=edges)


def test_any_run_of_algorithm_1_meets_the_premises_of_its_claim():
    # The premises do not depend on the test being right, so here it answers at random.
    rng, nodes = random.Random(1), range(4)
    questions = list(product(nodes, nodes, map(frozenset, subsets(nodes))))
    for _ in range(100):
        accepted = set(rng.sample(questions, 30))
        found = algorithm_1(nodes, lambda *question, known=accepted: question in known, rng)
        for i, j in product(nodes, nodes):
            kept = found.parents(j)
            among = (kept if i in kept else set(nodes)) - {i}
            separable = any((i, j, frozenset(k)) in accepted for k in subsets(among))
            assert separable == (i not in kept)


def test_algorithm_1_with_an_oracle_finds_the_greatest_dg():
    rng = random.Random(2)
    for _ in range(15):
        g = random_dmg(rng, range(6), bidirected=False)
        found = algorithm_1(g.nodes, lambda *question, g=g: e_separated(g, *question), rng)
        assert found == greatest_dg(g)
