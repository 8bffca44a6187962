from types import SimpleNamespace

import networkx as nx

from upton.proofs.regress.contract import implements


@implements("d-separation", graphs="dag")
def is_d_separator(g: SimpleNamespace, a: set[str], b: set[str], given: set[str]) -> bool:
    dag = nx.DiGraph()
    dag.add_nodes_from(g.nodes)
    dag.add_edges_from(g.directed)
    return bool(nx.is_d_separator(dag, a, b, given))
