from fractions import Fraction

import pytest
import sympy
from hypothesis import given

from support.effects import random_query
from support.pdags import brute_dags, random_dag, random_pdag, rngs
from upton.core.graph import Graph
from upton.core.mpdag.closure import meek_closure
from upton.core.mpdag.identification import offending_path
from upton.proofs.algebra.construction import splitting_model
from upton.proofs.algebra.linear import LinearModel, refitted, regression, standardised
from upton.proofs.algebra.symbolic import broken_identity, broken_inequality, unknowns


def random_model(rng, dag):
    def number():
        return Fraction(rng.randint(1, 9), rng.randint(1, 9))

    coefficients = {edge: number() * rng.choice([-1, 1]) for edge in dag.directed}
    return LinearModel(coefficients, {v: number() for v in dag.nodes})


@given(rngs)
def test_covariance_and_effects_are_those_of_the_matrix_formulas(rng):
    model = random_model(rng, random_dag(rng, 5))
    treatments, [outcome, *_] = random_query(rng, 5)
    weights = sympy.Matrix(5, 5, lambda u, v: model.coefficients.get((u, v), 0))
    total = (sympy.eye(5) - weights).inv()
    sigma = total.T * sympy.diag(*model.variances.values()) * total
    assert sigma == sympy.Matrix(5, 5, lambda u, v: model.covariance[u][v])
    for a in treatments:
        weights[:, a] = sympy.zeros(5, 1)
    cut = (sympy.eye(5) - weights).inv()
    assert model.effects(treatments, outcome) == {a: cut[a, outcome] for a in treatments}


@given(rngs)
def test_a_model_is_rewritten_exactly_when_regression_gives_its_covariance_back(rng):
    dag = random_dag(rng, 4)
    model = random_model(rng, dag)
    assert model.rewritten(dag) == refitted(model.covariance, dag) == model
    other = random_dag(rng, 4)
    fitted = refitted(model.covariance, other)
    assert model.rewritten(other) == (fitted if fitted.covariance == model.covariance else None)


def test_whole_numbers_are_never_divided_in_floating_point():
    model = LinearModel({("a", "b"): 1}, {"a": 1, "b": 2})
    assert regression(model.covariance, "a", ["b"]) == {"b": Fraction(1, 3)}
    assert model.rewritten(Graph("b -> a")).coefficients == {("b", "a"): Fraction(1, 3)}


def test_standardising_sets_each_variance_to_one():
    p, q, r = unknowns(["p", "q", "r"]).values()
    model = standardised("zay", {("z", "a"): p, ("z", "y"): q, ("a", "y"): r})
    assert model.variances == {"z": 1, "a": 1 - p**2, "y": 1 - q**2 - r**2 - 2 * p * q * r}


@given(rngs)
def test_the_papers_model_tells_the_halves_of_a_split_apart(rng):
    g = meek_closure(random_pdag(rng, 5))
    treatments, outcomes = random_query(rng, 5)
    if path := offending_path(g, treatments, outcomes):
        model = splitting_model(g, path)
        assert min(model.variances.values()) > 0
        found = set()
        for arrows in brute_dags(g):
            there = model.rewritten(Graph(nodes=g.nodes, directed=arrows))
            found.add((path[:2] in arrows, there.effects(treatments, path[-1])[path[0]]))
        assert len(found) == len({effect for _, effect in found}) == 2


def test_quotients_are_compared_as_functions():
    x, y = unknowns(["x", "y"], fractions=True).values()
    assert 1 / x - 1 / y == (y - x) / (x * y) != (x - y) / (x * y)
    assert (x**2 - 1) / (x * y + y) == (x - 1) / y
    assert broken_identity({"sum": (x / y + 1, (x + y) / y)}) is None
    assert broken_identity({"sum": (x / y + 1, (x - y) / y)})["identity"] == "sum"
    with pytest.raises(ZeroDivisionError):
        x / (y - y)


def test_z3_minds_the_denominator_and_a_single_zero():
    x, y = unknowns(["x", "y"], fractions=True).values()
    assert broken_inequality({"fine": (x - 1) / (y - 1)}) is None
    assert broken_inequality({"negative": x / (y - 1)})["inequality"] == "negative"
    assert "x = 1/2" in broken_inequality({"zero": (2 * x - 1) ** 2})["at"]
