from types import SimpleNamespace
from typing import Any

from causallearn.graph.Dag import Dag
from causallearn.graph.Edge import Edge
from causallearn.graph.Endpoint import Endpoint
from causallearn.graph.GeneralGraph import GeneralGraph
from causallearn.graph.GraphClass import CausalGraph
from causallearn.graph.GraphNode import GraphNode
from causallearn.utils import DAG2CPDAG, PDAG2DAG, MECCheck
from causallearn.utils.PCUtils import Meek
from causallearn.utils.PCUtils.BackgroundKnowledge import BackgroundKnowledge
from causallearn.utils.PCUtils.BackgroundKnowledgeOrientUtils import orient_by_background_knowledge

from upton.proofs.regress.contract import implements


def built(kind: Any, nodes: list[str], directed: Any = (), undirected: Any = ()) -> Any:
    graph = kind([GraphNode(name) for name in nodes])
    for u, v in directed:
        graph.add_directed_edge(graph.get_node(u), graph.get_node(v))
    for u, v in undirected:
        graph.add_edge(Edge(graph.get_node(u), graph.get_node(v), Endpoint.TAIL, Endpoint.TAIL))
    return graph


def edges(graph: Any) -> dict[str, Any]:
    names, marks = graph.get_node_names(), graph.graph
    ends = [
        (u, v, marks[i, j], marks[j, i]) for i, u in enumerate(names) for j, v in enumerate(names)
    ]
    return {
        "nodes": names,
        "directed": [(u, v) for u, v, *pair in ends if pair == [-1, 1]],
        "undirected": [(u, v) for u, v, *pair in ends if pair == [-1, -1]],
        "bidirected": [(u, v) for u, v, *pair in ends if pair == [1, 1]],
    }


@implements("cpdag", budget=2_000)
def dag2cpdag(g: SimpleNamespace) -> dict[str, Any]:
    return edges(DAG2CPDAG.dag2cpdag(built(Dag, g.nodes, g.directed)))


@implements("markov-equivalence", budget=1_000)
def mec_check(g: SimpleNamespace, h: SimpleNamespace) -> bool:
    return bool(MECCheck.mec_check(*(built(Dag, x.nodes, x.directed) for x in (g, h))))


@implements("meek-closure", graphs="pattern", budget=2_000)
def meek(g: SimpleNamespace) -> dict[str, Any]:
    """Without background knowledge, `pc` hands this step a pattern."""
    cg = CausalGraph(len(g.nodes), g.nodes)
    cg.G = built(GeneralGraph, g.nodes, g.directed, g.undirected)
    return edges(Meek.meek(cg).G)


@implements("meek-closure", budget=4_000)
def meek_with_knowledge(g: SimpleNamespace) -> dict[str, Any]:
    """The steps of `pc` on the skeleton of g, when each arrow of g is required."""
    cg = CausalGraph(len(g.nodes), g.nodes)
    cg.G = built(GeneralGraph, g.nodes, undirected=g.directed + g.undirected)
    knowledge = BackgroundKnowledge()
    for u, v in g.directed:
        knowledge.add_required_by_node(cg.G.get_node(u), cg.G.get_node(v))
    orient_by_background_knowledge(cg, knowledge)
    return edges(Meek.meek(cg, background_knowledge=knowledge).G)


@implements("extension", budget=4_000)
def pdag2dag(g: SimpleNamespace) -> dict[str, Any]:
    return edges(PDAG2DAG.pdag2dag(built(GeneralGraph, g.nodes, g.directed, g.undirected)))


@implements("d-separation", graphs="dag", single=True, budget=4_000, timeout=2)
def is_dseparated_from(g: SimpleNamespace, a: str, b: str, given: set[str]) -> bool:
    graph = built(Dag, g.nodes, g.directed)
    x, y, *z = map(graph.get_node, [a, b, *sorted(given)])
    return bool(graph.is_dseparated_from(x, y, z))
