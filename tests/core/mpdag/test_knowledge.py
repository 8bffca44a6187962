from itertools import combinations, pairwise

import pytest
from hypothesis import given, settings

from support.pdags import brute_dags, random_pdag, rngs, summary
from upton.core.errors import InputError
from upton.core.graph import Graph
from upton.core.mpdag.knowledge import ConflictError, Piece, orient


def obeys(arrows, piece):
    if piece.kind == "tiers":
        return (piece.v, piece.u) not in arrows
    return ((piece.u, piece.v) in arrows) == (piece.kind == "require")


@settings(max_examples=300)
@given(rngs)
def test_against_every_dag(rng):
    g = random_pdag(rng, rng.choice([4, 5, 6]))
    members = brute_dags(g)
    edges = (
        summary(g.nodes, members).undirected if rng.random() < 0.8 else g.directed + g.undirected
    )
    pieces = [Piece(rng.choice(["require", "forbid"]), *rng.sample(edge, 2)) for edge in edges]
    pieces = [piece for piece in pieces if rng.random() < 0.6]
    tiers = rng.sample(g.nodes, rng.choice([0, 0, 3]))
    knowledge = {
        kind: [(piece.u, piece.v) for piece in pieces if piece.kind == kind]
        for kind in ("require", "forbid")
    }
    pieces += [Piece("tiers", u, v) for u, v in combinations(tiers, 2)]

    def agreeing(some):
        return {dag for dag in members if all(obeys(dag, piece) for piece in some)}

    if agreeing(pieces):
        assert orient(g, tiers=tiers, **knowledge) == summary(g.nodes, agreeing(pieces))
        return
    with pytest.raises(ConflictError) as error:
        orient(g, tiers=tiers, **knowledge)
    named = error.value.pieces
    assert set(named) <= set(pieces) and not agreeing(named)
    assert all(map(agreeing, combinations(pieces, len(named) - 1)))


def test_the_smallest_conflict_need_not_come_first():
    clique = Graph(undirected=combinations(range(8), 2))
    ring, triangle = list(pairwise([0, 1, 2, 3, 4, 0])), list(pairwise([5, 6, 7, 5]))
    with pytest.raises(ConflictError) as error:
        orient(clique, require=ring + triangle)
    assert [(piece.u, piece.v) for piece in error.value.pieces] == triangle


@pytest.mark.parametrize(
    ("text", "knowledge", "message"),
    [
        ("a -- b -- c", {"require": "a -> c"}, "require a -> c, but the graph has no such edge"),
        ("a -- b -- c", {"require": "a -> b, c -> b"}, "require a -> b; require c -> b"),
        ("a -> b <- c", {"tiers": ["b", "a"]}, "tiers b before a, but the graph has a -> b"),
        ("a -> b -- c", {"forbid": "b -> c"}, "the graph implies b -> c"),
        ("a -- b", {"forbid": "a -> b -> a"}, "forbid a -> b; forbid b -> a"),
        ("a -- b", {"require": "a -> a"}, "no such edge"),
    ],
)
def test_conflicts(text, knowledge, message):
    with pytest.raises(ConflictError, match=message):
        orient(text, **knowledge)


def test_forbidding():
    assert orient("a -- b -- c", forbid=[("b", "a")]) == Graph("a -> b -> c")
    assert orient("a -- b -- c", forbid=[("a", "c")]) == Graph("a -- b -- c")


@pytest.mark.parametrize(
    ("knowledge", "message"),
    [
        ({"forbid": [("a", "x")]}, "no node 'x'"),
        ({"require": ("ab", "bc")}, "a pair of nodes"),
        ({"require": (1, 2)}, "a pair of nodes"),
        ({"tiers": "a, b; a"}, "'a' is in two tiers"),
    ],
)
def test_bad_knowledge(knowledge, message):
    with pytest.raises(InputError, match=message):
        orient("a -- b -- c", **knowledge)
