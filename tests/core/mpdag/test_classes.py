"""CPDAGs, closure, extensions and listing, against the definitions."""

from itertools import combinations, islice, pairwise, permutations

import networkx
import pytest
from hypothesis import given

from support import sachs
from support.pdags import (
    brute_dags,
    every_pdag_like,
    loosened,
    random_dag,
    random_marks,
    random_pdag,
    rngs,
    summary,
)
from upton.core.errors import InputError, LimitError
from upton.core.graph import Graph
from upton.core.kernel import forced
from upton.core.mpdag import rules
from upton.core.mpdag.closure import meek_closure
from upton.core.mpdag.cpdag import cpdag, pattern
from upton.core.mpdag.errors import NoDagError
from upton.core.mpdag.extension import extension, is_extendable
from upton.core.mpdag.kinds import is_cpdag, is_dag, is_mpdag, is_pdag, represents
from upton.core.mpdag.listing import dags


def check(g):
    members = brute_dags(g)
    assert is_extendable(g) == bool(members)
    if not members:
        with pytest.raises(NoDagError, match=r"has the directed cycle|chordless|arrows force"):
            meek_closure(g)
        return
    assert frozenset(extension(g).directed) in members
    assert meek_closure(g) == meek_closure(g, rules=(1, 2, 3, 4)) == summary(g.nodes, members)
    listed = [frozenset(dag.directed) for dag in dags(g)]
    assert len(listed) == len(members) and set(listed) == members


def test_every_graph_on_four_nodes():
    for g in every_pdag_like(4):
        check(g)


@given(rngs)
def test_random_graphs(rng):
    check(random_pdag(rng, 6))
    for _ in range(5):
        check(random_marks(rng, 5))


@pytest.mark.parametrize("number", [1, 2, 3, 4])
def test_a_missing_rule_is_noticed(monkeypatch, number):
    monkeypatch.setitem(rules.RULES, number, lambda *_: [])
    with pytest.raises((AssertionError, NoDagError)):
        test_every_graph_on_four_nodes()


@pytest.mark.parametrize(
    ("size", "counts"), [(1, [1, 1, 1]), (2, [3, 2, 4]), (3, [25, 11, 50]), (4, [543, 185, 1601])]
)
def test_counts(size, counts):
    graphs = list(every_pdag_like(size))
    assert [sum(map(kind, graphs)) for kind in (is_dag, is_cpdag, is_mpdag)] == counts


@pytest.mark.parametrize("compiled", [False, True])
@given(rngs)
def test_cpdag(compiled, rng):
    dag = random_dag(rng, 6)
    with forced(compiled=compiled):
        assert pattern(dag) == loosened(dag)
        assert cpdag(dag) == summary(dag.nodes, brute_dags(loosened(dag)))
        large = random_dag(rng, 14)
        assert cpdag(large) == meek_closure(pattern(large), rules=(1, 2, 3))


def test_represents():
    graphs = list(every_pdag_like(3))
    for g in graphs:
        members = brute_dags(g)
        for other in graphs:
            renumbered = Graph(nodes=[2, 0, 1]) | other
            member = not other.undirected and frozenset(other.directed) in members
            assert represents(g, renumbered) == member
    assert not represents("a -- b", "a -> b; c")


@pytest.mark.parametrize("text", ["a <-> b", "a -> a", "a -- a", "a -> b -> a", "a -> b -- a"])
def test_other_graphs_are_of_no_kind(text):
    assert not any(kind(text) for kind in (is_dag, is_pdag, is_cpdag, is_mpdag, is_extendable))
    assert not represents(text, "a -> b") and not represents("a -- b", text)
    for function in (cpdag, pattern, extension, meek_closure, dags):
        with pytest.raises(NoDagError):
            function(text)


def test_rule_3_needs_parents_that_are_not_adjacent():
    g = Graph("a -> b <- c; a -- c; a -- d; b -- d; c -- d")
    assert meek_closure(g) == g


def test_rule_4():
    g = Graph("a -> b; a -- c; b -- c; b -- d; c -- d")
    assert meek_closure(g) == Graph("a -> b -> d <- c; a -- c -- b")
    assert meek_closure(g, rules=[1, 2, 3]) == Graph("a -> b -> d -- c; a -- c -- b")
    with pytest.raises(InputError, match="no rule 5"):
        meek_closure(g, rules=[5])


def test_closure_ignores_the_order_of_the_nodes():
    for nodes in permutations("abcde"):
        g = Graph("e -> d; a -- b -- c -- d", nodes=nodes)
        assert meek_closure(g) == Graph("e -> d -> c -> b -> a")


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("a -- b -- c -- d -- a", r"cycle (\w)( -- \w){3} -- \1 is chordless"),
        ("e -> a -- b -- c -- d -- a", "chordless"),
        ("a -> b -> c -> a", "directed cycle a -> b -> c -> a"),
        ("a -> b -- c <- d", "force b -> c <- d, an unshielded collider"),
        ("a -> b -- c -> d -> a; b -- d", "arrows force"),
    ],
)
def test_reasons(text, reason):
    with pytest.raises(NoDagError, match=reason) as error:
        extension(text)
    assert error.value.exit_status == 1


@pytest.mark.parametrize(
    ("g", "count"),
    [("a -- b -- c", 3), ("a -- b -- c -- a; d", 6), ("a; b", 1), (sachs.CPDAG, 176)],
)
def test_numbers_of_dags(g, count):
    assert len(set(dags(g))) == count


def test_listing_is_lazy_and_limited():
    clique = Graph(undirected=combinations(range(30), 2))
    assert len(set(islice(dags(clique), 5))) == 5
    with pytest.raises(LimitError, match="more than 5 DAGs"):
        list(dags(clique, limit=5))
    assert len(list(dags("a -- b", limit=2))) == 2


def test_long_cycles_get_short_messages():
    ring = list(pairwise([*range(5000), 0]))
    for g in (Graph(directed=ring), Graph(undirected=ring)):
        with pytest.raises(NoDagError, match=r"\(4,977 more\)"):
            extension(g)


def test_networkx_graphs_are_taken():
    assert cpdag(networkx.DiGraph([(1, 2), (2, 3)])) == Graph(undirected=[(1, 2), (2, 3)])
