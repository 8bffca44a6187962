"""The claims' own terms, replayed on concrete graphs, against the algorithms and brute force."""

from hypothesis import given

from support.effects import random_query
from support.pdags import brute_dags, random_pdag, rngs
from support.replays import concrete, named, replaying
from upton import AnyGraph, Node, NodeSet, meek_closure, possible_effects
from upton.proofs.mpdag.formulas import bucket, parents_of, relevant
from upton.proofs.mpdag.terms import refines


@given(rngs)
def test_the_formula_in_the_claims_is_the_one_that_users_get(rng):
    g = named(random_pdag(rng, 5))
    a, y = (g.names(nodes) for nodes in random_query(rng, 5))
    for effect in possible_effects(g, a, y):
        with replaying(5):
            h = concrete(AnyGraph, effect.graph)
            nodes = relevant(h, concrete(NodeSet, a), concrete(NodeSet, y))
            buckets = [bucket(h, concrete(Node, frozenset([v])), nodes) for v in nodes._content]
            factors = {(own._content, parents_of(h, own)._content) for own in buckets}
        assert factors == {tuple(map(frozenset, factor)) for factor in effect.formula.factors}


@given(rngs)
def test_an_mpdag_refines_another_when_its_dags_are_among_the_others(rng):
    g, h = (meek_closure(named(random_pdag(rng, 3))) for _ in range(2))
    for other in (h, *(effect.graph for effect in possible_effects(g, "v1", "v2"))):
        for part, whole in ((other, g), (g, other)):
            with replaying(3):
                said = refines(concrete(AnyGraph, part), concrete(AnyGraph, whole))._content
            assert said == (brute_dags(part) <= brute_dags(whole))
