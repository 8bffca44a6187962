"""The definitions on mixed graphs against their algorithms, on graphs too large to try all of."""

import random

import pytest

import upton
from support.mixed_graphs import random_dmg
from upton import DMG, Node, NodeSet, claim, prove
from upton.encodings.graphs import mixed_paths, transformations, unrolling
from upton.encodings.logic.circuit import Circuit, constant
from upton.solver.language.errors import ClaimError
from upton.solver.language.graphs import AnyGraph
from upton.solver.language.scene import empty_graph


def cases(count, most=6, **options):
    """A random graph, and three random sets of its nodes."""
    rng = random.Random(5)
    for _ in range(count):
        nodes = empty_graph(rng.randint(1, most)).nodes
        sets = [frozenset(v for v in nodes if rng.random() < 0.35) for _ in range(3)]
        yield random_dmg(rng, nodes, **options), *sets


def defined(definition, g, *sets, **options):
    size = len(g.nodes)
    with Circuit().building():
        encoded = [NodeSet._encode(nodes, size) for nodes in sets]
        return definition(AnyGraph._encode(g, size), *encoded, **options)


def encoded(graph, like):
    return defined(lambda g: g, like.rewired() | graph)


def test_latent_projection():
    for g, latent, _, _ in cases(300):
        projected = upton.latent_projection(g, latent)
        assert defined(transformations.latent_projection, g, latent) == encoded(projected, g)


@pytest.mark.parametrize("minimal", [False, True])
def test_acyclification(minimal):
    for g, *_ in cases(200):
        acyclic = upton.acyclification(g, minimal=minimal)
        assert defined(transformations.acyclification, g, minimal=minimal) == encoded(acyclic, g)


def test_greatest_dg():
    for g, *_ in cases(200, bidirected=False):
        assert defined(transformations.greatest_dg, g) == encoded(upton.greatest_dg(g), g)


@pytest.mark.parametrize("steps", [{}, {"past": 1, "future": 3}])
def test_increments_separated(steps):
    for g, *sets in cases(120, most=4):
        answer = upton.increments_separated(g, *sets, **steps)
        assert defined(unrolling.increments_separated, g, *sets, **steps) == constant(answer)


def test_open_paths():
    for g, *sets in cases(60, most=4):
        answer = upton.has_open_path(g, *sets)
        assert defined(mixed_paths.has_open_path, g, *sets) == constant(answer)


def test_inducing_paths():
    for g, *_ in cases(250):
        for b in {g.nodes[0], g.nodes[-1]}:
            answer = upton.has_inducing_path(g, "v1", b)
            assert defined(mixed_paths.has_inducing_path, g, {"v1"}, {b}) == constant(answer)


def test_words_refuse_graphs_that_they_do_not_speak_of():
    @claim
    def greatest_of_a_dmg(g: DMG):
        return g <= upton.greatest_dg(g)

    @claim
    def inducing_in_a_pdag(g: upton.PDAG, a: Node, b: Node):
        return ~upton.has_inducing_path(g, a, b)

    @claim
    def no_past(g: DMG, a: Node):
        return upton.increments_separated(g, a, a, past=0)

    with pytest.raises(ClaimError, match="directed_part"):
        prove(greatest_of_a_dmg)
    with pytest.raises(ClaimError, match="numbers of steps"):
        prove(no_past)
    with pytest.raises(ClaimError, match="without undirected edges"):
        prove(inducing_in_a_pdag)
