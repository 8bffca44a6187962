"""d-, σ-, μ- and E-separation, by open walks.

Source: Manten, Casolo, Mogensen and Kilbertus, "An Asymmetric Independence Model for Causal
Discovery on Path Spaces", Sections 2 and 3.1. Walks are followed from B back to A, so that the
questions about all sets A share their gates.
"""

from collections.abc import Callable
from typing import NamedTuple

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
    Row,
    Table,
    Unfit,
    nodes_where,
    nothing,
    table,
    transposed,
)
from upton.encodings.logic.circuit import FALSE, Bit, both, either, shared
from upton.encodings.logic.reachability import Step, reachable


class Walks(NamedTuple):
    """The open walks, as steps between states. Of 2n states, v and n + v stand for the node v."""

    starts: Row
    steps: tuple[Step, ...]
    may_end: Nodes

    def ends(self, reached: Row) -> Nodes:
        """The nodes at which a walk can end, if it can come to these states."""
        n, allowed = len(reached) // 2, self.may_end.member
        return nodes_where(
            len(allowed), lambda v: both(either(reached[v], reached[n + v]), allowed[v])
        )

    def connected(self) -> Nodes:
        return self.ends(reachable(self.starts, self.steps))


def open_colliders(g: Edges, given: Nodes) -> Nodes:
    return image(ancestry(g), given)


def open_tails(g: Edges, given: Nodes, unblockable: Table) -> Table:
    """The arrows u → v that a walk may use: a given u blocks it, unless the arrow is exempt."""
    return table(
        g.size, lambda u, v: both(g.arrow[u][v], either(-given.member[u], unblockable[u][v]))
    )


def open_walks(
    g: Edges, given: Nodes, colliders: Nodes, arrow: Table, by_tail: Nodes, by_head: Nodes
) -> Walks:
    """The walks that have so far come to these nodes, with these edge marks.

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
    possible = tuple(step for step in steps if step[2] != FALSE)
    free = nodes_where(n, lambda v: -given.member[v])
    return Walks(by_tail.member + by_head.member, possible, free)


def _walks(g: Edges, b: Nodes, given: Nodes, unblockable: Table) -> Walks:
    arrow = open_tails(g, given, unblockable)
    return open_walks(
        g, given, open_colliders(g, given), arrow, without(b, given), Nodes((FALSE,) * g.size)
    )


def d_walks(g: Edges, b: Nodes, given: Nodes) -> Walks:
    """The walks to `b` whose colliders are ancestors of `given`, and whose other nodes are not
    given."""
    return _walks(g, b, given, nothing(g.size))


def sigma_walks(g: Edges, b: Nodes, given: Nodes) -> Walks:
    """As `d_walks`, but an inner node cannot block by arrows within its own component."""
    return _walks(g, b, given, same_component(g))


def mu_walks(g: Edges, b: Nodes, given: Nodes) -> Walks:
    """As `d_walks`, but the walk ends in an arrowhead at `b`, which may be given."""
    return _walks_into(g, b, given, open_colliders(g, given))


def ends_of_walks_into(g: Edges, b: Nodes, given: Nodes, colliders: Nodes) -> Nodes:
    return _walks_into(g, b, given, colliders).connected()


def _walks_into(g: Edges, b: Nodes, given: Nodes, colliders: Nodes) -> Walks:
    arrow = open_tails(g, given, nothing(g.size))
    return open_walks(g, given, colliders, arrow, image(transposed(arrow), b), image(g.arc, b))


@shared
def lifted(g: Edges) -> Edges:
    """Node v stands for v's past, and node n + v for its future."""
    n = g.size

    def copies(relation: Table) -> Table:
        return table(2 * n, lambda u, v: relation[u % n][v % n])

    forward = table(2 * n, lambda u, v: FALSE if u >= n > v else g.arrow[u % n][v % n])
    return Edges(forward, copies(g.line), copies(g.arc))


def e_walks(g: Edges, b: Nodes, given: Nodes) -> Walks:
    """The σ-open walks in the lifted graph from the past to the future of `b`, given the past of
    `given` and the future of `given` less `b`."""
    future_of_b = Nodes((FALSE,) * g.size + b.member)
    lifted_given = Nodes(given.member + without(given, b).member)
    walks = sigma_walks(lifted(g), future_of_b, lifted_given)
    return walks._replace(may_end=Nodes(walks.may_end.member[: g.size]))


WALKS = {"d": d_walks, "sigma": sigma_walks, "mu": mu_walks, "e": e_walks}


@shared
def connected(walks: Callable[..., Walks], g: Edges, b: Nodes, given: Nodes) -> Nodes:
    """The nodes that these walks connect to `b`."""
    return walks(g, b, given).connected()


def d_separated(g: Edges, a: Nodes, b: Nodes, given: Nodes) -> Bit:
    return -overlap(a, connected(d_walks, g, b, given))


def sigma_separated(g: Edges, a: Nodes, b: Nodes, given: Nodes) -> Bit:
    return -overlap(a, connected(sigma_walks, g, b, given))


def mu_separated(g: Edges, a: Nodes, b: Nodes, given: Nodes) -> Bit:
    return -overlap(a, connected(mu_walks, g, b, given))


def e_separated(g: Edges, a: Nodes, b: Nodes, given: Nodes) -> Bit:
    return -overlap(a, connected(e_walks, g, b, given))
