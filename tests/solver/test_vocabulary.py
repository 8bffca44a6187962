"""Each word's definition against its algorithm."""

import pkgutil
from functools import cache
from importlib import import_module
from itertools import combinations, product
from random import Random

import pytest

import upton
from support.mixed_graphs import random_dmg, subsets
from support.pdags import every_pdag_like, random_dag, random_pdag
from support.replays import named
from upton import ADMG, CPDAG, DAG, DG, DMG, MPDAG, PDAG, AnyGraph, Graph, Node, NodeSet, claim
from upton.core.mixed import separation as algorithms
from upton.encodings.graphs import separation as definitions
from upton.encodings.graphs.structures import Nodes, cellwise, free_edges, only
from upton.encodings.logic.circuit import TRUE, Circuit, collecting_inputs, constant
from upton.encodings.logic.evaluation import columns, evaluate
from upton.solver.engines.budget import Budget
from upton.solver.engines.expansion import find, solutions
from upton.solver.language import vocabulary
from upton.solver.language.errors import Misuse
from upton.solver.language.scene import Scene, empty_graph
from upton.solver.language.sets import Count
from upton.solver.language.statement import state
from upton.solver.language.values import Origin
from upton.solver.translation.formula import Formula
from upton.solver.translation.goals import Goal

WORDS = {
    name: (word, word.sorts())
    for module in pkgutil.iter_modules(vocabulary.__path__)
    for name, word in vars(import_module(f"{vocabulary.__name__}.{module.name}")).items()
    if hasattr(word, "sorts")
}
for name in "parents children neighbours siblings ancestors descendants component".split():  # noqa: SIM905
    WORDS[name] = getattr(AnyGraph, name), [AnyGraph, NodeSet]
for name in ("has_directed", "has_undirected", "has_bidirected", "adjacent"):
    WORDS[name] = getattr(AnyGraph, name), [AnyGraph, Node, Node]
for name in ("__or__", "__and__", "__sub__", "__le__", "__ge__", "__eq__"):
    WORDS[f"graph{name}"] = getattr(AnyGraph, name), [AnyGraph, AnyGraph]
    WORDS[f"set{name}"] = getattr(NodeSet, name), [NodeSet, NodeSet]
for name in ("directed_edges", "undirected_edges", "bidirected_edges", "disjoint"):
    WORDS[name] = getattr(upton, name), [NodeSet, NodeSet]
WORDS["counts"] = (lambda g, s: g.edge_count <= s.size), [AnyGraph, NodeSet]


@cache
def graphs():
    rng = Random(1)
    small = [g for size in (1, 2, 3) for g in every_pdag_like(size)]
    small += [*DMG._candidates(1)[1], *DMG._candidates(2)[1]]
    makers = random_pdag, random_pdag, random_dag, lambda rng, size: random_dmg(rng, range(size))
    larger = [make(rng, size) for make in makers for size in (3, 4, 5) for _ in range(8)]
    return [named(g) for g in small + larger]


@cache
def members(sort, size):
    return list(sort._candidates(size)[1])


def draw(rng, sort, g):
    size = len(g.nodes)
    if sort is AnyGraph:
        others = [h for h in graphs() if len(h.nodes) == size]
        related = upton.is_extendable(g) and rng.random() < 0.6
        return rng.choice(list(upton.dags(g)) if related else others)
    return rng.choice(members(sort if hasattr(upton, sort.__name__) else upton.Order, size))


def by_definition(word, sorts, arguments, size):
    with Circuit().building() as circuit, Scene(size).active():
        result = word(*(s._of(s._encode(x, size)) for s, x in zip(sorts, arguments, strict=True)))

    def value(bit):
        closed = bit if abs(bit) == TRUE else None
        return bit > 0 if closed else find(Formula.of(circuit, bit, []), Budget()) is not None

    if isinstance(result, Count):
        return sum(map(value, result._content.above))
    return result._decode(cellwise(value, result._content), size)


def by_algorithm(word, sorts, arguments, size):
    with Scene(size, search=print).active():
        return word(*(s._of(x, Origin("")) for s, x in zip(sorts, arguments, strict=True)))._content


@pytest.mark.parametrize("name", WORDS)
def test_definition_equals_algorithm(name):
    (word, sorts), rng, outcomes = WORDS[name], Random(name), set()
    for g in graphs():
        arguments = [draw(rng, sort, g) for sort in sorts]
        arguments[0] = g if sorts[0] is AnyGraph else arguments[0]
        try:
            defined = by_definition(word, sorts, arguments, len(g.nodes))
        except Misuse:  # The word does not speak of this kind of graph.
            continue
        assert defined == by_algorithm(word, sorts, arguments, len(g.nodes)), arguments
        outcomes.add(defined)
    assert len(outcomes) > 1


@cache
def dmgs_up_to_relabelling(size):
    """Each with its number: the binary digits of that number are its inputs."""

    @claim
    def anything(g: DMG):
        return g != g

    statement = state(anything, size)
    formula = Goal(statement, refuting=False).formula(symmetry=True)
    return [
        (sum(1 << formula.inputs.index(n) for n in found), statement.read(found)["g"])
        for found in solutions(formula, Budget())
    ]


@pytest.mark.parametrize("name", ["d", "sigma", "mu", "e"])
@pytest.mark.parametrize("size", [1, 2, 3])
def test_separation_agrees_on_every_dmg_and_question(name, size):
    definition, algorithm = (getattr(x, f"{name}_separated") for x in (definitions, algorithms))
    nodes = empty_graph(size).nodes
    for a, b, given in product(range(size), range(size), subsets(range(size))):
        with Circuit().building() as circuit:
            with collecting_inputs() as inputs:
                blank = free_edges(size, arcs=True, loops=True)
            c = Nodes(tuple(constant(v in given) for v in range(size)))
            bit = definition(blank, only(size, a), only(size, b), c)
        digits = dict(zip(inputs, columns(len(inputs)), strict=True))
        truths = evaluate(circuit, circuit.cone([bit]), digits)[bit] % (1 << (1 << len(inputs)))
        truths = f"{truths:0{1 << len(inputs)}b}"[::-1]
        question = nodes[a], nodes[b], [nodes[v] for v in given]
        for number, g in dmgs_up_to_relabelling(size):
            assert (truths[number] == "1") == algorithm(g, *question), (g, question)


@pytest.mark.parametrize(
    ("kind", "counts"),
    [
        (DAG, [1, 3, 25, 543]),
        (MPDAG, [1, 4, 50, 1601]),
        (CPDAG, [1, 2, 11, 185]),
        (PDAG, [1, 4, 62]),
        (ADMG, [1, 6, 200]),
        (DG, [2, 16, 512]),
        (DMG, [4, 128]),
    ],
)
def test_each_kind_has_the_known_number_of_graphs(kind, counts):
    @claim
    def anything(g: kind):
        return g != g

    formulas = (Goal(state(anything, n + 1)).formula(symmetry=False) for n in range(len(counts)))
    assert [len(set(solutions(formula, Budget()))) for formula in formulas] == counts


def test_symmetry_breaking_keeps_a_member_of_every_orbit():
    kept = {g for _, g in dmgs_up_to_relabelling(3)}
    nodes = empty_graph(3).nodes
    swaps = [dict(zip(nodes, nodes, strict=True)) | {u: v, v: u} for u, v in combinations(nodes, 2)]
    assert len(kept) < 2**15 / 4
    for _ in range(2):  # Two swaps reach every order of three nodes.
        kept |= {
            Graph(
                nodes=nodes,
                directed=[(to[u], to[v]) for u, v in g.directed],
                bidirected=[(to[u], to[v]) for u, v in g.bidirected],
            )
            for g in kept
            for to in swaps
        }
    assert len(kept) == 2**15
