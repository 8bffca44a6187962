"""The two cases in the proof of Theorem 3, part 2, on a path A, V1, ..., Y through all the nodes.

The model gives every other edge the coefficient 0, so further nodes change nothing. Each effect is
read off a DAG: every node is regressed on its parents there, and the directed paths are summed.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement, pairwise
from math import prod

from upton.core.graph import Edge, Graph, Name
from upton.proofs.algebra.construction import COEFFICIENT, model_edges
from upton.proofs.algebra.lemmas import adjusted_effect
from upton.proofs.algebra.linear import Exact, LinearModel, refitted, standardised
from upton.proofs.algebra.symbolic import Failure, broken_identity, broken_inequality, unknowns
from upton.proofs.algebra.wright import Trek
from upton.solver.language.claim import calculation

MODELS = "linear Gaussian, with every variance 1 and coefficients in (0, 1)"


def _path(size: int) -> tuple[Name, ...]:
    return ("A", *(f"V{i}" for i in range(1, size - 1)), "Y")


def _broken_effect(model: LinearModel, edges: Sequence[Edge], printed: Exact) -> Failure:
    """The distribution must be consistent with the DAG of these edges, and give this effect."""
    dag, sigma = Graph(directed=edges), model.covariance
    there = refitted(sigma, dag)
    identities = {
        f"cov({u}, {v})": (there.covariance[u][v], sigma[u][v])
        for u, v in combinations_with_replacement(dag.nodes, 2)
    }
    identities["the effect of A on Y"] = there.effects(["A"], "Y")["A"], printed
    return broken_identity(identities, dag=dag)


@calculation("sympy", "z3", source="Guo and Perković, proof of Theorem 3, (i)", models=MODELS)
def unshielded_case(size: int) -> Iterator[Failure]:
    """On an unshielded path, the effect is the product of the coefficients if A → V1, and 0 if
    A ← V1. The product lies in (0, 1).

    The model is on A → V1 → ... → Y. It is shown to be consistent with each orientation of the
    path that has A ← V1 and no collider, and to have positive error variances.
    """
    if size < 2:
        return
    path = _path(size)
    edges = model_edges(path, 0)
    coefficient = unknowns(edges, fractions=True)
    model = standardised(path, coefficient)
    a, along = model.covariance["Y"]["A"], prod(coefficient.values())
    yield broken_identity({"a": (a, along)}, dag=Graph(directed=edges))
    yield _broken_effect(model, edges, along)
    for top in range(1, size):
        yield _broken_effect(model, Trek(path, top).edges, 0)
    errors = {f"the error variance of {v} is positive": x for v, x in model.variances.items()}
    yield broken_inequality({"a > 0": a, "a < 1": 1 - a, **errors}, dag=Graph(directed=edges))


@calculation("sympy", "z3", source="Guo and Perković, proof of Theorem 3, (ii)", models=MODELS)
def shielded_case(size: int) -> Iterator[Failure]:
    """On a path that A shields as far as Vr, a = c·a₁ + a₂ + ... + aᵣ, b = a₁ + c·(a₂ + ... + aᵣ)
    and b − ac = a₁(1 − c²). The effect is a if A → V1, and the smaller (a − bc)/(1 − c²) if A ← V1.

    The model is on A ← V1 → ... → Y with A → V2, ..., A → Vr, for every r from 2. It is shown to be
    consistent with the DAG of case (ii)a, and with that of (ii)b for every l. The coefficients
    must be "small enough" for the error variances to be positive: 1/3 is shown to be.
    """
    for r in range(2, size):
        yield from _shielded(_path(size), r)


def _shielded(path: tuple[Name, ...], r: int) -> Iterator[Failure]:
    edges = model_edges(path, r - 1)
    dag, coefficient = Graph(directed=edges), unknowns(edges, fractions=True)
    model = standardised(path, coefficient)
    sigma, first, shields = model.covariance, path[1], [("A", v) for v in path[2 : r + 1]]
    a, b, c = sigma["Y"]["A"], sigma["Y"][first], sigma["A"][first]

    def along(*nodes: Name) -> Exact:
        return prod(coefficient[edge] for edge in pairwise(nodes))

    a_1 = along(*path[1:])
    others = sum(along("A", *path[i:]) for i in range(2, r + 1))
    identities = {
        "c": (c, coefficient[first, "A"]),
        "a": (a, c * a_1 + others),
        "b": (b, a_1 + c * others),
        "b - ac": (b - a * c, a_1 * (1 - c**2)),
    }
    yield broken_identity(identities, dag=dag)
    yield _broken_effect(model, edges, adjusted_effect(a, b, c))
    for top in range(r):
        yield _broken_effect(model, [("A", first), *shields, *Trek(path[1:], top).edges], a)
    positive = {"c > 0": c, "b > ac": b - a * c, "the effects differ": a - adjusted_effect(a, b, c)}
    yield broken_inequality(positive, dag=dag)
    small = standardised(path, dict.fromkeys(edges, COEFFICIENT))
    yield None if min(small.variances.values()) > 0 else {"dag": dag, "too large": COEFFICIENT}
