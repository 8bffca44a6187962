import random
from itertools import product

import pytest

from support.mixed_graphs import SEPARATIONS, Literal, random_dmg, steps, subsets
from upton import Graph, inducing_path, separated, separating_set


def graphs(count):
    """Half with cycles; half acyclic, with node 0 last, so that b is often an ancestor of a."""
    rng = random.Random(2)
    for _ in range(count // 2):
        yield random_dmg(rng, range(rng.randint(1, 6)))
        pairs = [(u, v) for u in range(6) for v in range(u)]
        yield Graph(nodes=range(6), directed=rng.sample(pairs, 6), bidirected=rng.sample(pairs, 2))


@pytest.mark.parametrize("separation", SEPARATIONS)
def test_a_separating_set_is_found_whenever_there_is_one(separation):
    for g in graphs(300):
        for b in g.nodes:
            allowed = set(g.nodes) - {0} - ({b} if separation in ("d", "sigma") else set())
            working = [c for c in subsets(allowed) if separated(g, 0, b, c, separation=separation)]
            found = separating_set(g, 0, b, separation=separation)
            assert found in working if working else found is None
            assert not working or not any(c < found for c in working)


def test_all_ancestors_can_connect_where_fewer_separate():
    g = Graph("b -> x; x -> a; x <-> a")
    assert not separated(g, "a", "b", ["b", "x"], separation="e")
    assert separating_set(g, "a", "b", separation="e") == set()


def test_a_child_is_given_when_a_confounded_descendant_must_be():
    g = Graph("b -> x; x -> y; y -> a; y <-> b")
    assert separating_set(g, "a", "b", separation="e") == {"y"}
    assert separating_set(g | Graph("x <-> a"), "a", "b", separation="e") is None


def test_a_cpdag_has_separating_sets():
    assert separating_set(Graph("a -- b; b -- c"), "a", "c", separation="d") == {"b"}


def paths(g, a, b):
    unfinished = [[step] for step in steps(g) if step[0] == a]
    while unfinished:
        path = unfinished.pop()
        last = path[-1][2]
        if last == b:
            yield path
        if last not in [step[0] for step in path]:
            unfinished += [[*path, step] for step in steps(g) if step[0] == last]


def is_inducing(g, path):
    # With every node given, just the unblockable non-colliders pass.
    rules = Literal(g, [], [], g.nodes, "sigma")
    a, b = path[0][0], path[-1][2]
    rules.opened = g.ancestors([a, b])
    home = rules.component[b]
    entries = [mark for u, mark, v in path if u not in home and v in home]
    return all(map(rules.passes, path, path[1:])) and entries[-1:] != ["<-"]


def test_inducing_paths_follow_the_definition():
    for g in graphs(60):
        for a, b in product(g.nodes, g.nodes):
            inducing = [path for path in paths(g, a, b) if is_inducing(g, path)]
            walk = inducing_path(g, a, b)
            assert (walk is not None) == bool(inducing)
            if walk:
                assert list(zip(walk.nodes, walk.marks, walk.nodes[1:], strict=False)) in inducing


def test_an_inseparable_pair_without_an_inducing_path():
    g = Graph("b -> x; x -> y; y -> a; y <-> b; x <-> a")
    assert inducing_path(g, "a", "b") is None
    assert not any(Literal(g, "a", "b", c, "e").separated() for c in subsets("bxy"))


@pytest.mark.parametrize("separation", SEPARATIONS)
def test_latent_nodes_stay_out_of_a_separating_set(separation):
    for g in graphs(300):
        if len(g.nodes) == 6:
            allowed = {1, 4} | ({5} if separation in ("mu", "e") else set())
            working = [c for c in subsets(allowed) if separated(g, 0, 5, c, separation=separation)]
            found = separating_set(g, 0, 5, separation=separation, latent=[2, 3])
            assert found in working if working else found is None
