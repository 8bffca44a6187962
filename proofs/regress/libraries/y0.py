"""y0 calls its bidirected edges undirected. Its docs do not mention self-loops."""

from types import SimpleNamespace
from typing import Any

from y0.algorithm import separation
from y0.dsl import Variable
from y0.graph import NxMixedGraph

from upton.proofs.regress.contract import implements


def mixed(g: SimpleNamespace) -> Any:
    return NxMixedGraph.from_str_edges(nodes=g.nodes, directed=g.directed, undirected=g.bidirected)


@implements("d-separation", graphs="admg", single=True, budget=5_000)
def are_d_separated(g: SimpleNamespace, a: str, b: str, given: set[str]) -> bool:
    x, y, *z = map(Variable, [a, b, *sorted(given)])
    return bool(separation.are_d_separated(mixed(g), x, y, conditions=z).separated)


@implements("sigma-separation", graphs="loopless", single=True, budget=7_000)
def are_sigma_separated(g: SimpleNamespace, a: str, b: str, given: set[str]) -> bool:
    x, y, *z = map(Variable, [a, b, *sorted(given)])
    return bool(separation.are_sigma_separated(mixed(g), x, y, conditions=z))
