"""Adjacency, ancestry and strongly connected components."""

from upton.encodings.graphs.structures import (
    Edges,
    Nodes,
    Table,
    cellwise,
    nodes_where,
    only,
    symmetric_table,
    table,
    transposed,
)
from upton.encodings.logic.circuit import Bit, both, either, shared, some
from upton.encodings.logic.reachability import reachable


def image(relation: Table, nodes: Nodes) -> Nodes:
    """The nodes that some member of `nodes` is related to."""
    columns = transposed(relation)
    return nodes_where(len(relation), lambda v: some(map(both, nodes.member, columns[v])))


def overlap(left: Nodes, right: Nodes) -> Bit:
    return some(map(both, left.member, right.member))


def without(nodes: Nodes, removed: Nodes) -> Nodes:
    return Nodes(cellwise(lambda x, y: both(x, -y), nodes.member, removed.member))


def related(relation: Table, left: Nodes, right: Nodes) -> Bit:
    return overlap(image(relation, left), right)


def product(left: Nodes, right: Nodes) -> Table:
    return table(len(left.member), lambda u, v: both(left.member[u], right.member[v]))


def either_way(relation: Table) -> Table:
    return cellwise(either, relation, transposed(relation))


@shared
def adjacency(g: Edges) -> Table:
    return table(
        g.size, lambda u, v: either(g.arrow[u][v], g.arrow[v][u], g.line[u][v], g.arc[u][v])
    )


def reach(relation: Table, nodes: Nodes) -> Nodes:
    """`nodes`, and the nodes that a chain of related pairs leads to from them."""
    steps = [(u, v, bit) for u, row in enumerate(relation) for v, bit in enumerate(row)]
    return Nodes(reachable(nodes.member, steps))


@shared
def closure(relation: Table) -> Table:
    """The reflexive and transitive closure."""
    size = len(relation)
    return tuple(reach(relation, only(size, u)).member for u in range(size))


def ancestry(g: Edges) -> Table:
    """Relates each node to its ancestors, itself among them."""
    return transposed(closure(g.arrow))


@shared
def same_component(g: Edges) -> Table:
    path = closure(g.arrow)
    return symmetric_table(g.size, lambda u, v: both(path[u][v], path[v][u]))


def is_acyclic(g: Edges) -> Bit:
    """There is no directed cycle."""
    path = closure(g.arrow)
    return -some(both(g.arrow[u][v], path[v][u]) for u in g.nodes for v in g.nodes)
