"""Words for subgraphs, and for undirected graphs."""

from upton.core.graph import Graph, Names
from upton.core.mixed import elementary as algorithms
from upton.encodings.graphs import elementary as definitions
from upton.solver.language.concept import concept
from upton.solver.language.graphs import AnyGraph
from upton.solver.language.values import Truth


def _induced_on_all_nodes(g: Graph, nodes: Names) -> Graph:
    return g.rewired() | algorithms.induced_subgraph(g, nodes)


induced_subgraph = concept(
    AnyGraph,
    definitions.induced_subgraph,
    algorithms.induced_subgraph,
    in_claims=_induced_on_all_nodes,
)
without_arrows_into = concept(
    AnyGraph, definitions.without_arrows_into, algorithms.without_arrows_into
)
without_arrows_out_of = concept(
    AnyGraph, definitions.without_arrows_out_of, algorithms.without_arrows_out_of
)
skeleton = concept(AnyGraph, definitions.skeleton, algorithms.skeleton)
moral_graph = concept(AnyGraph, definitions.moral_graph, algorithms.moral_graph)
u_separated = concept(Truth, definitions.u_separated, algorithms.u_separated)
