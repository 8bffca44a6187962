"""Open paths and inducing paths in mixed graphs.

Source: Manten, Casolo, Mogensen and Kilbertus, "An Asymmetric Independence Model for Causal
Discovery on Path Spaces", Lemma 3.3 and Definition 3.18.
"""

from functools import cache

from upton.encodings.graphs.relations import image, overlap, same_component, without
from upton.encodings.graphs.separation import lifted, open_colliders, open_tails, open_walks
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
from upton.encodings.logic.circuit import FALSE, Bit, both, either, some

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
    def goes_on(u: int, unvisited: frozenset[int]) -> tuple[Bit, Bit]:
        """Can a path at u be finished through `unvisited`, if it came by a tail? By a head?"""
        by_tail, by_head = [target[u]], []
        for v in unvisited:
            if {arrow[u][v], arrow[v][u], lift.arc[u][v]} != {FALSE}:
                after_tail, after_head = goes_on(v, unvisited - {v})
                by_tail.append(both(arrow[u][v], after_head))
                by_head += [both(arrow[v][u], after_tail), both(lift.arc[u][v], after_head)]
        leaves_by_tail, leaves_by_head = some(by_tail), some(by_head)
        as_collider = both(opened[u], leaves_by_head)
        return either(leaves_by_tail, leaves_by_head), either(leaves_by_tail, as_collider)

    starts = nodes_where(g.size, lambda u: goes_on(u, frozenset(lift.nodes) - {u})[0])
    return overlap(without(a, given), starts)


def has_inducing_path(g: Edges, a: OneNode, b: OneNode) -> Bit:
    """A walk of one edge or more leads from `a` to `b`; its colliders are ancestors of `a` or `b`;
    its other inner nodes are unblockable; and it last enters the component of `b` by a head.

    An inner node that was entered from another component by a tail would be blockable, so the last
    condition bears on the last edge alone. Cutting out a loop keeps all the conditions, so there is
    such a walk exactly when there is such a path.
    """
    require_mixed(g, "an inducing path")
    opened = open_colliders(g, cellwise(either, Nodes(a.member), Nodes(b.member)))
    # Only the first edge may be an arrow that leaves a component.
    inside = cellwise(both, g.arrow, same_component(g))
    by_tail, by_head = image(transposed(inside), a), image(cellwise(either, g.arrow, g.arc), a)
    nobody = Nodes((FALSE,) * g.size)
    return overlap(b, open_walks(g, nobody, opened, inside, by_tail, by_head).connected())
