"""The algebraic halves of the statements about distributions.

Each takes up where the solver leaves off: at a shape that the solver has shown the graph to have.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise, product
from math import prod
from typing import Any

from upton.core.graph import Edge, Graph
from upton.core.mpdag.cpdag import pattern
from upton.core.mpdag.kinds import is_dag
from upton.proofs.algebra.construction import splitting_model
from upton.proofs.algebra.linear import Exact, LinearModel
from upton.proofs.algebra.symbolic import Failure, broken_identity, unknowns
from upton.solver.language.claim import calculation

EQUAL_IN = "equal, by an identity, in all models on binary variables and all linear Gaussian ones"
DIFFERENT_IN = "different in a linear Gaussian model with rational coefficients"


@dataclass(frozen=True)
class Block:
    """The largest DAG, with its nodes in causal order, in which the nodes `inside` have no parents
    but each other and those `above`."""

    size: int
    inside: range
    above: tuple[int, ...]

    def parents(self, v: int) -> Sequence[int]:
        return (*self.above, *range(self.inside.start, v)) if v in self.inside else range(v)

    @property
    def edges(self) -> list[Edge]:
        return [(u, v) for v in range(self.size) for u in self.parents(v)]

    def as_instance(self) -> dict[str, Any]:
        dag = Graph(nodes=range(self.size), directed=self.edges)
        return {"dag": dag, "block": tuple(self.inside), "parents": self.above}


def blocks(size: int) -> Iterator[Block]:
    for start, stop in combinations(range(size + 1), 2):
        for count in range(start + 1):
            for above in combinations(range(start), count):
                yield Block(size, range(start, stop), above)


def _binary_block(block: Block) -> Failure:
    def row(v: int, state: Sequence[int]) -> tuple[Any, ...]:
        return ("p", v, *(state[u] for u in block.parents(v)))

    nodes, states = range(block.size), list(product((0, 1), repeat=block.size))
    chance = unknowns(sorted({row(v, state) for v in nodes for state in states}))

    def factors(among: range, state: Sequence[int]) -> Exact:
        return prod(chance[row(v, state)] if state[v] else 1 - chance[row(v, state)] for v in among)

    def marginal(kept: Sequence[int]) -> dict[tuple[int, ...], Exact]:
        sums: dict[tuple[int, ...], Exact] = {}
        for state, mass in joint.items():
            key = tuple(state[v] for v in kept)
            sums[key] = sums.get(key, 0) + mass
        return sums

    joint = {state: factors(nodes, state) for state in states}
    together = (*block.above, *block.inside)
    of_parents, of_both = marginal(block.above), marginal(together)
    examples = {tuple(state[v] for v in together): state for state in states}
    identities = {
        f"the probability of {key}": (
            of_both[key],
            factors(block.inside, state) * of_parents[key[: len(block.above)]],
        )
        for key, state in examples.items()
    }
    return broken_identity(identities, **block.as_instance())


def _gaussian_block(block: Block) -> Failure:
    """The block's own equations give slopes on its parents, and an error. These are the
    conditional law exactly when they rebuild the covariance."""
    nodes, inside, above = range(block.size), block.inside, block.above
    symbol = unknowns([*(("b", *edge) for edge in block.edges), *(("e", v) for v in nodes)])
    model = LinearModel(
        {edge: symbol["b", *edge] for edge in block.edges}, {v: symbol["e", v] for v in nodes}
    )
    inner = {(u, v): x for (u, v), x in model.coefficients.items() if u in inside and v in inside}
    error = LinearModel(inner, {v: model.variances[v] for v in inside}).covariance
    sigma, identities = model.covariance, {}
    for v in inside:
        slopes = model.effects(above, v)
        for w in (*above, *inside):
            explained = sum(slope * sigma[u][w] for u, slope in slopes.items())
            identities[f"cov({v}, {w})"] = sigma[v][w], explained + error[v].get(w, 0)
    return broken_identity(identities, **block.as_instance())


@calculation("sympy", source="Guo and Perković, Theorem 6", models=EQUAL_IN)
def block_identity(size: int) -> Iterator[Failure]:
    """If no parent of a set of nodes descends from it, their factors multiply out to the density
    of the set given its parents.

    Order the nodes: those that do not descend from the set, the set, the rest. Every such DAG is
    then a subgraph of a `Block`, and its models are among that one's. Each entry of a probability
    table, each coefficient and each error variance is an indeterminate.
    """
    for block in blocks(size):
        yield _binary_block(block)
        yield _gaussian_block(block)


def collider_free_dags(path: Sequence[int], fan: Sequence[Edge]) -> Iterator[Graph]:
    """The DAGs with no unshielded collider that orient the path and have the arrows `fan`."""
    for arrows in product(*(((u, v), (v, u)) for u, v in pairwise(path))):
        dag = Graph(nodes=path, directed=[*arrows, *fan])
        if is_dag(dag) and not pattern(dag).directed:
            yield dag


@calculation("exact fractions", source="Guo and Perković, proof of Theorem 3", models=DIFFERENT_IN)
def split_model(size: int) -> Iterator[Failure]:
    """Take a path A, V1, ..., Y with arrows from A to V2, ..., Vr, or to none. One Gaussian density
    is consistent with each orientation that has no unshielded collider, and no effect of A on Y
    that it gives with A → V1 is one that it gives with A ← V1.

    The density is the paper's, with every coefficient 1/3.
    """
    path = range(size)
    for r in range(1, size):
        fan = [(0, v) for v in path[2 : r + 1]]
        shape = Graph(nodes=path, directed=fan, undirected=pairwise(path))
        model = splitting_model(shape, path)
        effects: dict[bool, set[Exact]] = {True: set(), False: set()}
        for dag in collider_free_dags(path, fan):
            there = model.rewritten(dag)
            if there is None or min(there.variances.values()) <= 0:
                yield {"dag": dag, "fault": "the model is no density consistent with this DAG"}
                return
            effects[dag.has_directed(0, 1)].add(there.effects([0], path[-1])[0])
        common = effects[True] & effects[False]
        yield {"g": shape, "effect in both halves": min(common)} if common else None
