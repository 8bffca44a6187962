"""Open paths and inducing paths in mixed graphs.

Source: Manten, Casolo, Mogensen and Kilbertus, "An Asymmetric Independence Model for Causal
Discovery on Path Spaces", Lemma 3.3 and Definition 3.18.
"""

from functools import cache

from upton.encodings.graphs.relations import ancestry, image, overlap, same_component, without
from upton.encodings.graphs.separation import lifted, open_colliders, open_tails
from upton.encodings.graphs.structures import (
    Edges,
    Nodes,
    OneNode,
    Unfit,
    cellwise,
    nodes_where,
    transposed,
)
from upton.encodings.graphs.transformations import require_mixed
from upton.encodings.logic.circuit import FALSE, TRUE, Bit, both, either, some
from upton.encodings.logic.reachability import reachable

# The gates for paths grow as 4 to the number of nodes.
MOST_NODES = 7


def has_open_path(g: Edges, a: Nodes, b: Nodes, given: Nodes) -> Bit:
    """Some walk that E-connects `a` to `b` visits no node of the lifted graph twice."""
    require_mixed(g, "an open path")
    if g.size > MOST_NODES:
        raise Unfit(f"has_open_path is defined on up to {MOST_NODES} nodes")
    lift, conditioned = lifted(g), Nodes(given.member + without(given, b).member)
    opened = open_colliders(lift, conditioned).member
    arrow = open_tails(lift, conditioned, same_component(lift))
    target = (FALSE,) * g.size + b.member

    @cache
    def goes_on(u: int, by_head: bool, unvisited: frozenset[int]) -> Bit:
        """A path that has come to u ends there, or goes on to its end through `unvisited`."""
        may_face_head = opened[u] if by_head else TRUE
        ways = [target[u]]
        for v in unvisited:
            head_at_v = either(arrow[u][v], both(may_face_head, lift.arc[u][v]))
            ways += [
                both(head_at_v, goes_on(v, True, unvisited - {v})),
                both(may_face_head, arrow[v][u], goes_on(v, False, unvisited - {v})),
            ]
        return some(ways)

    starts = nodes_where(g.size, lambda u: goes_on(u, False, frozenset(lift.nodes) - {u}))
    return overlap(without(a, given), starts)


def has_inducing_path(g: Edges, a: OneNode, b: OneNode) -> Bit:
    """A walk of one edge or more leads from `a` to `b`; its colliders are ancestors of `a` or `b`;
    its other inner nodes are unblockable; and it last enters the component of `b` by a head.

    An inner node that was entered from another component by a tail would be blockable, so the last
    condition bears on the last edge alone. Cutting out a loop keeps all the conditions, so there is
    such a walk exactly when there is such a path.
    """
    require_mixed(g, "an inducing path")
    n = g.size
    opened = image(ancestry(g), cellwise(either, Nodes(a.member), Nodes(b.member))).member
    inside = cellwise(both, g.arrow, same_component(g))
    # The walk has come to v by a tail in state v, and by a head in state n + v.
    first_tail = image(transposed(inside), a)
    first_head = image(cellwise(either, g.arrow, g.arc), a)
    steps = [(n + v, v, opened[v]) for v in g.nodes]
    for u in g.nodes:
        for v in g.nodes:
            steps += [
                (u, v, inside[v][u]),
                (u, n + v, either(inside[u][v], g.arc[u][v])),
                (n + u, n + v, inside[u][v]),
            ]
    reached = reachable(first_tail.member + first_head.member, steps)
    return overlap(b, nodes_where(n, lambda v: either(reached[v], reached[n + v])))
