"""The docs of pywhy-graphs do not mention self-loops."""

from types import SimpleNamespace
from typing import Any

import networkx as nx
import pywhy_graphs

from upton.proofs.regress.contract import implements


def mixed(g: SimpleNamespace) -> Any:
    graph = pywhy_graphs.networkx.MixedEdgeGraph(
        [nx.DiGraph(), nx.Graph()], ["directed", "bidirected"]
    )
    graph.add_nodes_from(g.nodes)
    graph.add_edges_from(g.directed, "directed")
    graph.add_edges_from(g.bidirected, "bidirected")
    return graph


@implements("d-separation", graphs="admg", budget=10_000)
def m_separated(g: SimpleNamespace, a: set[str], b: set[str], given: set[str]) -> bool:
    return bool(pywhy_graphs.networkx.m_separated(mixed(g), a, b, given))


@implements("sigma-separation", graphs="loopless", budget=10_000)
def sigma_separated(g: SimpleNamespace, a: set[str], b: set[str], given: set[str]) -> bool:
    return bool(pywhy_graphs.sigma_separated(mixed(g), a, b, given))


@implements("acyclification", graphs="loopless", budget=10_000)
def acyclification(g: SimpleNamespace) -> dict[str, Any]:
    graph = pywhy_graphs.acyclification(mixed(g))
    edges = {kind: list(graph.get_graphs(kind).edges) for kind in ("directed", "bidirected")}
    return dict(nodes=list(graph.nodes), **edges)
