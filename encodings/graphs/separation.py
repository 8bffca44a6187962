"""d-, σ-, μ- and E-separation, by open walks.

Source: Manten, Casolo, Mogensen and Kilbertus, "An Asymmetric Independence Model for Causal
Discovery on Path Spaces", Sections 2 and 3.1. Walks are followed from B back to A, so that the
questions about all sets A share their gates.
"""

from upton.encodings.graphs.relations import (
    ancestry,
    image,
    overlap,
    same_component,
    without,
)
from upton.encodings.graphs.structures import (
    Edges,
    Nodes,
    Table,
    Unfit,
    nodes_where,
    nothing,
    table,
    transposed,
)
from upton.encodings.logic.circuit import FALSE, Bit, both, either, shared
from upton.encodings.logic.reachability import reachable


def open_colliders(g: Edges, given: Nodes) -> Nodes:
    return image(ancestry(g), given)


def open_tails(g: Edges, given: Nodes, unblockable: Table) -> Table:
    """The arrows u → v that a walk may use: a given u blocks it, unless the arrow is exempt."""
    return table(
        g.size, lambda u, v: both(g.arrow[u][v], either(-given.member[u], unblockable[u][v]))
    )


def walk_ends(
    g: Edges, given: Nodes, colliders: Nodes, arrow: Table, by_tail: Nodes, by_head: Nodes
) -> Nodes:
    """Where walks can end that have so far come to these nodes, with these edge marks.

    A walk may use the arrows in `arrow` and any arc, and may have colliders at `colliders`.
    """
    if g.line != nothing(g.size):
        raise Unfit(
            "separation is defined on graphs without undirected edges; "
            "quantify over a DAG `d` with `represents(g, d)`"
        )
    n = g.size
    # State v may leave v by any edge. State n + v came in by an arrowhead, so to leave by another
    # one makes v a collider.
    steps = [(n + v, v, colliders.member[v]) for v in g.nodes]
    for u in g.nodes:
        for v in g.nodes:
            steps += [
                (u, v, arrow[v][u]),
                (u, n + v, either(arrow[u][v], g.arc[u][v])),
                (n + u, n + v, arrow[u][v]),
            ]
    reached = reachable(by_tail.member + by_head.member, steps)
    return without(nodes_where(n, lambda v: either(reached[v], reached[n + v])), given)


def _connected(g: Edges, b: Nodes, given: Nodes, unblockable: Table) -> Nodes:
    arrow = open_tails(g, given, unblockable)
    return walk_ends(g, given, open_colliders(g, given), arrow, without(b, given), Nodes((FALSE,) * g.size))


@shared
def d_connected(g: Edges, b: Nodes, given: Nodes) -> Nodes:
    """The nodes with a walk to `b` whose colliders are ancestors of `given`, and whose other
    nodes are not given."""
    return _connected(g, b, given, nothing(g.size))


@shared
def sigma_connected(g: Edges, b: Nodes, given: Nodes) -> Nodes:
    """As `d_connected`, but an inner node cannot block by arrows within its own component."""
    return _connected(g, b, given, same_component(g))


@shared
def mu_connected(g: Edges, b: Nodes, given: Nodes) -> Nodes:
    """As `d_connected`, but the walk ends in an arrowhead at `b`, which may be given."""
    return ends_of_walks_into(g, b, given, open_colliders(g, given))


def ends_of_walks_into(g: Edges, b: Nodes, given: Nodes, colliders: Nodes) -> Nodes:
    arrow = open_tails(g, given, nothing(g.size))
    return walk_ends(g, given, colliders, arrow, image(transposed(arrow), b), image(g.arc, b))


@shared
def lifted(g: Edges) -> Edges:
    """Node v stands for v's past, and node n + v for its future."""
    n = g.size

    def copies(relation: Table) -> Table:
        return table(2 * n, lambda u, v: relation[u % n][v % n])

    forward = table(2 * n, lambda u, v: FALSE if u >= n > v else g.arrow[u % n][v % n])
    return Edges(forward, copies(g.line), copies(g.arc))


@shared
def e_connected(g: Edges, b: Nodes, given: Nodes) -> Nodes:
    """The nodes whose past is σ-connected to the future of `b` in the lifted graph, given the past
    of `given` and the future of `given` less `b`."""
    future_of_b = Nodes((FALSE,) * g.size + b.member)
    lifted_given = Nodes(given.member + without(given, b).member)
    return Nodes(sigma_connected(lifted(g), future_of_b, lifted_given).member[: g.size])


def d_separated(g: Edges, a: Nodes, b: Nodes, given: Nodes) -> Bit:
    return -overlap(a, d_connected(g, b, given))


def sigma_separated(g: Edges, a: Nodes, b: Nodes, given: Nodes) -> Bit:
    return -overlap(a, sigma_connected(g, b, given))


def mu_separated(g: Edges, a: Nodes, b: Nodes, given: Nodes) -> Bit:
    return -overlap(a, mu_connected(g, b, given))


def e_separated(g: Edges, a: Nodes, b: Nodes, given: Nodes) -> Bit:
    return -overlap(a, e_connected(g, b, given))
