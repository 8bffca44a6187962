from types import SimpleNamespace
from typing import Any

from pgmpy.base import ADMG, DAG, PDAG
from pgmpy.inference import CausalInference

from upton.proofs.regress.contract import implements


def dag(g: SimpleNamespace) -> Any:
    graph = DAG()
    graph.add_nodes_from(g.nodes)
    graph.add_edges_from(g.directed)
    return graph


def pdag(g: SimpleNamespace) -> Any:
    graph = PDAG(directed_ebunch=g.directed, undirected_ebunch=g.undirected)
    graph.add_nodes_from(g.nodes)
    return graph


def edges(graph: Any) -> dict[str, Any]:
    return {
        "nodes": graph.nodes,
        "directed": graph.directed_edges,
        "undirected": graph.undirected_edges,
    }


@implements("cpdag", budget=5_000)
def to_pdag(g: SimpleNamespace) -> dict[str, Any]:
    return edges(dag(g).to_pdag())


@implements("markov-equivalence")
def is_iequivalent(g: SimpleNamespace, h: SimpleNamespace) -> bool:
    return bool(dag(g).is_iequivalent(dag(h)))


@implements("meek-closure", budget=5_000)
def apply_meeks_rules(g: SimpleNamespace) -> dict[str, Any]:
    return edges(pdag(g).apply_meeks_rules(apply_r4=True))


@implements("extension", budget=5_000)
def to_dag(g: SimpleNamespace) -> dict[str, Any]:
    graph = pdag(g).to_dag()
    return {"nodes": graph.nodes, "directed": graph.edges}


@implements("d-separation", graphs="dag", single=True, budget=5_000)
def is_dconnected(g: SimpleNamespace, a: str, b: str, given: set[str]) -> bool:
    return not dag(g).is_dconnected(a, b, observed=sorted(given))


@implements("d-separation", graphs="admg", budget=5_000)
def is_mseparated(g: SimpleNamespace, a: set[str], b: set[str], given: set[str]) -> bool:
    graph = ADMG(directed_ebunch=g.directed, bidirected_ebunch=g.bidirected)
    graph.add_nodes_from(g.nodes)
    return bool(graph.is_mseparated(a, b, given))


@implements("adjustment", graphs="dag", single=True, budget=5_000)
def is_valid_adjustment_set(g: SimpleNamespace, x: str, y: str, given: set[str]) -> bool:
    return bool(CausalInference(dag(g)).is_valid_adjustment_set([x], [y], sorted(given)))
