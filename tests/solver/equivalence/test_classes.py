"""`greatest` and `members`, against classes found by trying every graph."""

import random
from collections import defaultdict
from functools import cache, reduce
from itertools import islice
from operator import and_, or_

import pytest

from upton import (
    Graph,
    NoGreatestError,
    UndecidedError,
    differing_triple,
    equivalent,
    greatest,
    greatest_dg,
    latent_projection,
    members,
)
from upton.encodings.logic.circuit import Circuit
from upton.encodings.logic.evaluation import columns, evaluate
from upton.solver.census.space import Space
from upton.solver.equivalence import arcs, ceiling, outsiders, rules
from upton.solver.equivalence.rules import Connection, Rule
from upton.solver.language.errors import Disagreement, OutOfTime

SPACES = [Space(kind, 3, name) for kind in ("dg", "dmg") for name in ("e", "sigma", "mu")]
FIGURE_2 = Graph("X1 -> X2; X2 -> X4; X4 -> X2; X2 -> X3")


@cache
def classes_of(space):
    with Circuit().building() as circuit:
        g, inputs = space.blank()
        bits = space.model(g)
    count = 1 << len(inputs)
    digits = dict(zip(inputs, columns(len(inputs)), strict=True))
    values = evaluate(circuit, circuit.cone(bits), digits)
    rows = (f"{values[bit] % (1 << count):0{count}b}"[::-1] for bit in bits)
    classes = defaultdict(list)
    for code, model in enumerate(zip(*rows, strict=True)):
        classes[model].append(code)
    return list(classes.values())


def samples(space, count):
    rng, classes = random.Random(str(space)), classes_of(space)
    for codes in rng.sample(classes, min(count, len(classes))):
        yield space.graph(rng.choice(codes)), codes


def options(space):
    return {"kind": space.kind, "separation": space.separation}


def assert_greatest(space, g, codes):
    union = reduce(or_, codes)
    if union in codes:
        assert greatest(g, **options(space)) == space.graph(union)
        return
    with pytest.raises(NoGreatestError) as caught:
        greatest(g, **options(space))
    one, other = caught.value.members
    for graph, same in ((one, True), (other, True), (one | other, False)):
        assert (differing_triple(g, graph, separation=space.separation) is None) == same
    assert caught.value.witness.walk.graph <= one | other


@pytest.mark.parametrize("space", SPACES, ids=str)
def test_greatest(space):
    for g, codes in samples(space, 30):
        assert_greatest(space, g, codes)


@pytest.mark.parametrize("space", SPACES[3:], ids=str)
def test_greatest_with_no_edge_ruled_out_in_advance(space, monkeypatch):
    monkeypatch.setattr(ceiling, "RULES", ())
    monkeypatch.setattr(ceiling.Ceiling, "_shield", lambda *_: None)
    for g, codes in samples(space, 8):
        assert_greatest(space, g, codes)


@pytest.mark.parametrize("space", SPACES, ids=str)
def test_members_and_their_edges(space):
    for g, codes in samples(space, 3 if space.separation == "sigma" else 12):
        found = members(g, **options(space))
        union, common = reduce(or_, codes), reduce(and_, codes)
        assert found.in_every == space.graph(common)
        assert found.in_some == space.graph(union & ~common)
        assert found.in_none == space.graph(~union)
        assert found.count_in_none == found.in_none.edge_count
        listed = list(islice(found, 65))
        assert len(set(listed)) == len(listed) == min(65, len(codes))
        assert set(listed) <= set(map(space.graph, codes))


def test_members_of_every_class_of_dgs_by_the_theorem():
    space = SPACES[0]
    for g, codes in samples(space, 231):
        found = members(g)
        assert sorted(map(str, found)) == sorted(str(space.graph(code)) for code in codes)
        assert found.in_every == space.graph(reduce(and_, codes))


def test_figure_2():
    assert len(list(members(FIGURE_2))) == 12
    assert greatest(FIGURE_2) == FIGURE_2 | Graph("X1 -> X4; X2 -> X2; X4 -> X4")
    arcs = Graph("X2 <-> X2; X2 <-> X4; X4 <-> X4")
    assert greatest(FIGURE_2, kind="dmg") == greatest_dg(FIGURE_2) | arcs


def test_a_greatest_dmg_has_its_bidirected_loops():
    projected = latent_projection(Graph("u -> a; u -> b"), "u")
    assert greatest(projected) == projected | Graph("a -> a; a -> b; b -> a; b -> b")
    assert greatest(Graph("a <-> b")) == Graph("a <-> b")


def test_sigma_separation_has_a_class_with_no_greatest_element():
    with pytest.raises(NoGreatestError, match=r"c is σ-separated from a|a is σ-separated from c"):
        greatest(Graph("a -> b; b -> c"), separation="sigma")


def sparse(seed, arrows, arcs):
    rng = random.Random(seed)
    pairs = [(rng.randrange(30), rng.randrange(30)) for _ in range(arrows + arcs)]
    return Graph(nodes=range(30), directed=pairs[:arrows], bidirected=pairs[arrows:])


def test_thirty_nodes():
    g = sparse(10, 45, 15)
    top = greatest(g)
    assert g <= top != g
    other = next(islice(members(g), 5, None))
    assert equivalent(g, other)
    assert greatest(other) == top
    assert not equivalent(g, top | Graph(bidirected=[(8, 21)]))


def test_a_false_rule_is_caught(monkeypatch):
    backwards = Rule(Connection("x", "v"), Connection("x", "u"))
    monkeypatch.setattr(rules, "RULES", (backwards,))
    monkeypatch.setattr(rules, "_proved", set())
    with pytest.raises(Disagreement):
        greatest(Graph("a -> b; b <-> c"))


# u and v are inseparable both ways, but u <-> v would connect x to v given u.
NO_ARC = Graph("x -> u; u -> v; u -> k; k -> y; y -> v; k <-> v; y <-> u")


def test_the_rule_for_arcs_agrees_with_the_symbolic_graph(monkeypatch):
    rng = random.Random(0)
    pairs = [[(rng.choice(NO_ARC.nodes), rng.choice(NO_ARC.nodes))] for _ in range(10)]
    graphs = [NO_ARC | Graph(directed=pair) for pair in pairs]
    with monkeypatch.context() as patch:
        patch.delattr(outsiders.Outsiders, "find")
        assert not greatest(NO_ARC).has_bidirected("u", "v")
    with_rule = list(map(greatest, graphs))
    monkeypatch.setattr(ceiling.Ceiling, "_bars_arc", lambda *_: False)
    assert list(map(greatest, graphs)) == with_rule


def test_the_proof_of_the_rule_for_arcs_can_fail(monkeypatch):
    # With no set D, a walk may reach u by a tail.
    monkeypatch.setattr(arcs, "_is_below", lambda _, below, __: -arcs.either(*below))
    monkeypatch.setattr(arcs, "_proved", set())
    with pytest.raises(Disagreement):
        greatest(NO_ARC)


def test_time_running_out_in_the_last_check_leaves_a_member(monkeypatch):
    def late(*_):
        raise OutOfTime

    monkeypatch.setattr(outsiders.Outsiders, "find", late)
    g = Graph("a -> b; b -> c")
    with pytest.raises(UndecidedError) as caught:
        greatest(g, separation="sigma", timeout=60)
    assert g <= caught.value.graph != g
    assert differing_triple(g, caught.value.graph, separation="sigma") is None

    found = members(g, separation="sigma", timeout=60)
    for _ in range(2):
        with pytest.raises(UndecidedError):
            list(found)
