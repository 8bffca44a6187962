"""Orders, paths and the words for total effects: definitions against algorithms and brute force."""

from itertools import compress, permutations, product
from operator import attrgetter

import pytest
from hypothesis import given

import upton
from support.effects import offending_paths, random_query
from support.pdags import random_dag, random_marks, random_pdag, rngs
from support.replays import concrete, encoding, named, replaying
from upton import (
    DAG,
    PDAG,
    AnyGraph,
    NodeSet,
    Order,
    Path,
    assume,
    claim,
    prove,
)
from upton.core.errors import InputError
from upton.encodings.graphs import identification as definitions
from upton.encodings.graphs.structures import Unfit, free_edges, free_nodes
from upton.encodings.logic.circuit import TRUE, Circuit, collecting_inputs
from upton.encodings.logic.substitution import copy
from upton.solver.language.scene import Scene, empty_graph
from upton.solver.language.sets import Count


def both_sides(size, word, *arguments):
    """The algorithm's value, once the definition has given the same."""

    def spelt(value):
        return value._encoded().above.count(TRUE) if isinstance(value, Count) else value._encoded()

    with encoding(size):
        defined = spelt(word(*(concrete(*argument) for argument in arguments)))
    with replaying(size), Circuit().building():
        computed = word(*(concrete(*argument) for argument in arguments))
        assert spelt(computed) == defined
    return computed._content


def test_the_parts_of_every_path():
    for p in Path._candidates(4)[1]:
        path = (Path, p)
        assert both_sides(4, lambda p: p._condition(), path)
        assert both_sides(4, lambda p: p.nodes, path) == set(p)
        for part, place in (("first", 0), ("second", 1), ("last", -1)):
            assert both_sides(4, attrgetter(part), path) == {p[place]}
        assert both_sides(4, lambda p: p.arrows, path).edge_count == len(p) - 1
        assert both_sides(4, lambda p: p.forward, path).has_directed(p[0], p[-1])
        kept = both_sides(4, Path.through, path, (NodeSet, frozenset(["v2"])))
        assert kept == (p[0], *({"v2"} & set(p[1:-1])), p[-1])


@pytest.mark.parametrize(("kind", "lengths"), [(Order, [3]), (Path, [2, 3])])
def test_a_blank_spells_each_sequence_once(kind, lengths):
    with Circuit().building() as circuit, Scene(3).active(), collecting_inputs() as inputs:
        blank = kind._blank(3)
        condition = kind._of(blank)._condition()._encoded()
    spelt = []
    for values in product((TRUE, -TRUE), repeat=len(inputs)):
        with Circuit().building():
            if copy(circuit, [condition], dict(zip(inputs, values, strict=True))) == [TRUE]:
                spelt.append(kind._read(blank, compress(inputs, (x == TRUE for x in values)), 3))
    wanted = [p for k in lengths for p in permutations(empty_graph(3).nodes, k)]
    assert sorted(spelt) == sorted(wanted) == sorted(kind._candidates(3)[1])


@given(rngs)
def test_offending_paths_against_brute_force(rng):
    size = rng.randint(2, 5)
    g = named(rng.choice([random_pdag, random_pdag, random_marks])(rng, size))
    a, y = (g.names(nodes) for nodes in random_query(rng, size))
    closed = upton.meek_closure(g) if upton.is_extendable(g) else g
    found = offending_paths(closed, a, y)
    least = min(map(len, found), default=1)
    query = (AnyGraph, g), (NodeSet, a), (NodeSet, y)
    assert both_sides(size, upton.is_identified, *query) == (not found)
    assert both_sides(size, upton.offending_length, *query) == least - 1
    assert {*both_sides(size, upton.offending_edges, *query).directed} == {p[:2] for p in found}
    deciding = both_sides(size, upton.deciding_edges, *query)
    assert {*deciding.directed} == {p[:2] for p in found if len(p) == least}
    for p in (*found[:2], tuple(rng.sample(g.nodes, rng.randint(2, size)))):
        said = both_sides(size, upton.is_offending, (AnyGraph, closed), (Path, p), *query[1:])
        assert said == (p in found)


@given(rngs)
def test_the_adjustment_criterion_against_the_algorithm(rng):
    dag = named(random_dag(rng, 6))
    a, y = (dag.names(nodes) for nodes in random_query(rng, 6))
    for z in (dag.parents(a) - a - y, frozenset(rng.sample(dag.nodes, 2)), frozenset()):
        both_sides(6, upton.is_adjustment_set, (DAG, dag), *((NodeSet, s) for s in (a, y, z)))


def test_a_set_adjusts_in_an_mpdag_when_it_is_identified_and_one_dag_is_served():
    @claim
    def one_dag_settles_it(a: NodeSet, y: NodeSet, z: NodeSet, g: PDAG, d: DAG):
        assume(upton.represents(g, d))
        served = upton.is_identified(g, a, y) & upton.is_adjustment_set(d, a, y, z)
        return upton.is_adjustment_set(g, a, y, z) == served

    assert prove(one_dag_settles_it, up_to=3, jobs=1).verdict == "holds"


def test_a_counterexample_with_a_path_and_an_order_is_replayed():
    @claim
    def paths_follow_every_order(p: Path, order: Order, g: DAG):
        assume(upton.is_path(g, p), g <= order.forward)
        return p.arrows <= order.forward

    result = prove(paths_follow_every_order, up_to=3, jobs=1)
    assert result.counterexample["p"] == result.counterexample["order"][::-1]


def test_paths_compare_by_value():
    @claim
    def a_path_is_its_nodes(p: Path, q: Path):
        assume(p.nodes == q.nodes, p != q)
        return p.first != q.first

    assert prove(a_path_is_its_nodes, up_to=3, jobs=1).headline() == "refuted on 3 nodes"


def test_too_many_nodes_are_refused():
    with Circuit().building(), pytest.raises(Unfit, match="at most 12 nodes"):
        definitions.is_identified(free_edges(16, lines=True), free_nodes(16), free_nodes(16))


def test_outside_a_claim_bad_input_is_refused():
    with pytest.raises(InputError, match="both a treatment and an outcome"):
        upton.deciding_edges("a -- y", "a", "a")
    with pytest.raises(InputError, match="numbered 1 to 4"):
        upton.forced_arrows("a -- y", rules=[5])
