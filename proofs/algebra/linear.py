"""Linear models on DAGs, in exact arithmetic.

A number is a `Fraction`, or an element of a sympy `ring` or `field`: these are kept in a normal
form, so `==` between them is an identity. Whatever divides needs a field.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from graphlib import TopologicalSorter
from typing import Any

from upton.core.graph import Edge, Graph, Name

Exact = Any
Covariance = Mapping[Name, Mapping[Name, Exact]]


@dataclass(frozen=True)
class LinearModel:
    """Each node is a weighted sum of its parents, plus an independent error of mean zero.

    >>> model = LinearModel({("a", "y"): Fraction(2)}, {"a": Fraction(1), "y": Fraction(1)})
    >>> model.covariance["y"]["y"], model.effects(["a"], "y")
    (Fraction(5, 1), {'a': Fraction(2, 1)})
    """

    coefficients: Mapping[Edge, Exact]
    # The variance of the error of each node.
    variances: Mapping[Name, Exact]

    @cached_property
    def parents(self) -> dict[Name, dict[Name, Exact]]:
        """Each node's parents with their coefficients. A node comes after its parents."""
        return _by_child(self.variances, self.coefficients)

    @cached_property
    def covariance(self) -> Covariance:
        """`covariance[u][v]`, from the equations alone: no path is listed."""
        table: dict[Name, dict[Name, Exact]] = {}
        for v, parents in self.parents.items():
            explained = _extend(table, v, parents)
            table[v][v] = explained + self.variances[v]
        return table

    def effects(self, treatments: Collection[Name], outcome: Name) -> dict[Name, Exact]:
        """The change in the outcome's mean for a unit of each treatment, when all are set."""
        weight: dict[Name, Exact] = {outcome: 1}
        for v, parents in reversed(self.parents.items()):
            if v in weight and v not in treatments:
                for u, coefficient in parents.items():
                    weight[u] = weight.get(u, 0) + coefficient * weight[v]
        return {a: weight.get(a, 0) for a in treatments}

    def rewritten(self, dag: Graph) -> "LinearModel | None":
        """The model on `dag` with the same covariance, or None if there is none.

        `dag` has the model's nodes. Its sinks are integrated out of the inverse covariance one by
        one. That matrix is sparse, so a long path takes linear time.
        """
        precision: dict[Name, dict[Name, Exact]] = {v: {} for v in self.variances}

        def add(weights: Mapping[Name, Exact], divisor: Exact) -> None:
            for u, x in weights.items():
                row, scaled = precision[u], x / _divisor(divisor)
                for w, y in weights.items():
                    row[w] = row.get(w, 0) + scaled * y

        for v, parents in self.parents.items():
            add({**parents, v: -1}, self.variances[v])
        coefficients: dict[Edge, Exact] = {}
        variances = {}
        for v, allowed in reversed(_by_child(dag.nodes, dict.fromkeys(dag.directed)).items()):
            row = precision.pop(v)
            linked = {u: x for u, x in row.items() if u in precision and x}
            if not linked.keys() <= allowed.keys():
                return None
            coefficients |= {(u, v): -x / row[v] for u, x in linked.items()}
            variances[v] = 1 / row[v]
            add(linked, -row[v])
        return LinearModel(coefficients, variances)


def _by_child(nodes: Iterable[Name], on_edges: Mapping[Edge, Any]) -> dict[Name, dict[Name, Any]]:
    into: dict[Name, dict[Name, Any]] = {v: {} for v in nodes}
    for (u, v), value in on_edges.items():
        into[v][u] = value
    return {v: into[v] for v in TopologicalSorter(into).static_order()}


def _divisor(value: Exact) -> Exact:
    """Python would divide two whole numbers in floating point."""
    return Fraction(value) if isinstance(value, int) else value


def _extend(table: dict[Name, dict[Name, Exact]], v: Name, parents: Mapping[Name, Exact]) -> Exact:
    """Add v's covariances with the nodes before it; return the variance that its parents give."""
    row = {w: sum(c * table[u][w] for u, c in parents.items()) for w in table}
    for w, value in row.items():
        table[w][v] = value
    table[v] = row
    return sum(c * row[u] for u, c in parents.items())


def standardised(nodes: Iterable[Name], coefficients: Mapping[Edge, Exact]) -> LinearModel:
    """The model with these coefficients, and the errors that give every node variance 1.

    It is a distribution only if all the `variances` come out positive.
    """
    one = next(iter(coefficients.values()), Fraction(1)) ** 0
    table: dict[Name, dict[Name, Exact]] = {}
    variances = {}
    for v, parents in _by_child(nodes, coefficients).items():
        variances[v] = one - _extend(table, v, parents)
        table[v][v] = one
    return LinearModel(coefficients, variances)


def regression(covariance: Covariance, target: Name, given: Sequence[Name]) -> dict[Name, Exact]:
    """The coefficients of the best linear predictor of `target` from `given`.

    This is Gaussian elimination. A positive definite matrix needs no exchange of rows.
    """
    rows = [[covariance[u][v] for v in (*given, target)] for u in given]
    for i, pivot_row in enumerate(rows):
        pivot = _divisor(pivot_row[i])
        rows[i] = scaled = [value / pivot for value in pivot_row]
        for j, row in enumerate(rows):
            if j != i and row[i]:
                rows[j] = [x - row[i] * y for x, y in zip(row, scaled, strict=True)]
    return {u: row[-1] for u, row in zip(given, rows, strict=True)}


def refitted(covariance: Covariance, dag: Graph) -> LinearModel:
    """The model on `dag` in which each node is regressed on its parents.

    The distribution is consistent with `dag` exactly when this has the same covariance again.
    """
    coefficients: dict[Edge, Exact] = {}
    variances = {}
    for position, v in enumerate(dag.nodes):
        slopes = regression(covariance, v, [dag.nodes[u] for u in dag.parent_rows.row(position)])
        coefficients |= {(u, v): slope for u, slope in slopes.items() if slope}
        variances[v] = covariance[v][v] - sum(c * covariance[u][v] for u, c in slopes.items())
    return LinearModel(coefficients, variances)
