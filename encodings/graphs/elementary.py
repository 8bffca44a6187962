"""Subgraphs, the skeleton, the moral graph, and separation that ignores arrowheads."""

from upton.encodings.graphs.relations import adjacency, overlap, product, reach, without
from upton.encodings.graphs.structures import (
    Edges,
    Nodes,
    Table,
    cellwise,
    nodes_where,
    nothing,
    only,
    symmetric_table,
    table,
)
from upton.encodings.graphs.transformations import require_mixed
from upton.encodings.logic.circuit import FALSE, Bit, both, either


def induced_subgraph(g: Edges, nodes: Nodes) -> Edges:
    """The edges with both ends in `nodes`. The other nodes stay, with no edges."""
    return Edges(*(cellwise(both, relation, product(nodes, nodes)) for relation in g))


def without_arrows_into(g: Edges, nodes: Nodes) -> Edges:
    """No edge has an arrowhead at one of `nodes`."""
    cut = nodes.member
    arrow = table(g.size, lambda u, v: both(g.arrow[u][v], -cut[v]))
    return Edges(arrow, g.line, table(g.size, lambda u, v: both(g.arc[u][v], -cut[u], -cut[v])))


def without_arrows_out_of(g: Edges, nodes: Nodes) -> Edges:
    """No directed edge starts at one of `nodes`."""
    return g._replace(arrow=table(g.size, lambda u, v: both(g.arrow[u][v], -nodes.member[u])))


def _undirected(joined: Table) -> Edges:
    size = len(joined)
    line = symmetric_table(size, lambda u, v: FALSE if u == v else joined[u][v])
    return Edges(nothing(size), line, nothing(size))


def skeleton(g: Edges) -> Edges:
    """An undirected edge joins each two adjacent nodes."""
    return _undirected(adjacency(g))


def moral_graph(g: Edges) -> Edges:
    """An undirected edge joins the ends of each path whose inner nodes are all colliders."""
    require_mixed(g, "the moral graph")
    # Such a path is a run of bidirected edges, with at most one arrow into it from each end.
    entered = [Nodes(cellwise(either, only(g.size, u).member, g.arrow[u])) for u in g.nodes]
    runs = [reach(g.arc, nodes) for nodes in entered]
    return _undirected(table(g.size, lambda u, v: overlap(runs[u], entered[v])))


def u_separated(g: Edges, a: Nodes, b: Nodes, given: Nodes) -> Bit:
    """Each path from `a` to `b` has a node in `given`."""
    free = nodes_where(g.size, lambda v: -given.member[v])
    return -overlap(reach(adjacency(induced_subgraph(g, free)), without(a, given)), b)
