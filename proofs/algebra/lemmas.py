"""The two facts about linear models that the proof of Theorem 3 uses."""

from collections.abc import Iterator, Mapping
from itertools import combinations, compress, product
from typing import Any

from upton.core.graph import Graph, Name
from upton.proofs.algebra.linear import Exact, LinearModel, refitted, standardised
from upton.proofs.algebra.symbolic import Failure, broken_identity, unknowns
from upton.proofs.algebra.wright import wright_expansion
from upton.solver.language.claim import calculation


def _nodes(size: int) -> list[Name]:
    return [f"X{i + 1}" for i in range(size)]


@calculation(
    "sympy",
    "enumeration of DAGs",
    source="Guo and Perković, Lemma A.3",
    models="linear, with every variance 1",
)
def wright_rule(size: int) -> Iterator[Failure]:
    """In a standardised linear model, the covariance of two nodes is the sum, over the paths
    between them with no collider, of the product of the path's coefficients.

    Both sides are polynomials in the coefficients: one comes from the model's equations, and the
    other from the list of paths. Every DAG is a relabelling of one whose arrows point from earlier
    to later nodes, and all of those are tried.
    """
    nodes = _nodes(size)
    pairs = list(combinations(nodes, 2))
    coefficient = unknowns(pairs)
    for present in product((False, True), repeat=len(pairs)):
        edges = list(compress(pairs, present))
        dag = Graph(nodes=nodes, directed=edges)
        covariance = standardised(nodes, {e: coefficient[e] for e in edges}).covariance
        identities = {f"var({v})": (covariance[v][v], 1) for v in nodes}
        for u, v in pairs:
            by_paths = wright_expansion(dag, u, v).at(coefficient)
            identities[f"cov({u}, {v})"] = covariance[u][v], by_paths
        yield broken_identity(identities, dag=dag)


def adjusted_effect(a: Exact, b: Exact, c: Exact) -> Exact:
    """The paper's effect of A on Y, for a = cov(Y, A), b = cov(Y, V1) and c = cov(A, V1)."""
    return (a - b * c) / (1 - c**2)


@calculation(
    "sympy",
    source="Guo and Perković, Lemma A.4 and equation 3",
    models="Gaussian, with a positive definite covariance",
)
def gaussian_mean(size: int) -> Iterator[Failure]:
    """The mean of X₂ given X₁ = x₁ is μ₂ + Σ₂₁Σ₁₁⁻¹(x₁ − μ₁). So with unit variances, adjusting
    for V1 gives the effect (a − bc)/(1 − c²) of A on Y.

    By Cholesky's factorisation, such a Gaussian is a linear model on the complete DAG in which X₁
    comes first. The later errors are independent of X₁, so the conditional mean comes from putting
    x₁ into the equations. It must be μ₂ + B(x₁ − μ₁) for a B with BΣ₁₁ = Σ₂₁. The second sentence
    is an instance on 3 nodes.
    """
    nodes = _nodes(size)
    edges = list(combinations(nodes, 2))
    keys: list[Any] = [*edges, *product(("error", "intercept", "value"), nodes)]
    symbol = unknowns(keys)
    model = LinearModel({e: symbol[e] for e in edges}, {v: symbol["error", v] for v in nodes})
    sigma = model.covariance

    def means(known: Mapping[Name, Exact]) -> dict[Name, Exact]:
        mean = dict(known)
        for v, parents in model.parents.items():
            if v not in known:
                mean[v] = symbol["intercept", v] + sum(c * mean[u] for u, c in parents.items())
        return mean

    mu = means({})
    for cut in range(1, size):
        x = {u: symbol["value", u] for u in nodes[:cut]}
        conditional = means(x)
        for v in nodes[cut:]:
            slope = {u: conditional[v].diff(x[u]) for u in x}
            printed = mu[v] + sum(slope[u] * (x[u] - mu[u]) for u in x)
            identities = {f"the mean of {v}": (conditional[v], printed)}
            for w in x:
                identities[f"cov({v}, {w})"] = sum(slope[u] * sigma[u][w] for u in x), sigma[v][w]
            yield broken_identity(identities, given=tuple(x))
    if size == 3:
        yield _equation_3()


def _equation_3() -> Failure:
    a, b, c = unknowns(["a", "b", "c"], fractions=True).values()
    dag, one = Graph("A -> Y; V1 -> A; V1 -> Y"), a**0
    covariance: Any = {
        "A": {"A": one, "Y": a, "V1": c},
        "Y": {"A": a, "Y": one, "V1": b},
        "V1": {"A": c, "Y": b, "V1": one},
    }
    effect = refitted(covariance, dag).effects(["A"], "Y")["A"]
    return broken_identity({"the effect of A on Y": (effect, adjusted_effect(a, b, c))}, dag=dag)
