"""What a bidirected edge forces under E-separation, proved by the solver for the size at hand.

Say that no set separates u from x, and x is no descendant of u. Then u ↔ v connects x to v, given
any set C that holds u but not x or v.

To see why, let D be the descendants of u outside its component. Some walk from x to u is open given
C less D. It cannot enter D, since it could neither leave nor end there. So it is open given C, and
it arrives at u in a way that lets it go on to v.
"""

from upton.encodings.graphs.relations import overlap, same_component, without
from upton.encodings.graphs.separation import e_walks, lifted
from upton.encodings.graphs.structures import Edges, Nodes, free_edges, free_nodes, only
from upton.encodings.logic.circuit import FALSE, TRUE, Bit, Circuit, both, either, every, implies
from upton.solver.equivalence.rules import any_ancestry, refute
from upton.solver.equivalence.task import Task
from upton.solver.equivalence.walks import enclosure, leaves

_proved: set[int] = set()


def prove_arc_rule(task: Task) -> None:
    if task.size not in _proved:
        with Circuit().building() as circuit:
            refute(task, circuit, _broken(free_edges(task.size, arcs=True, loops=True)))
        _proved.add(task.size)


def _broken(g: Edges) -> Bit:
    """If the rule fails, a walk to u gets outside the states described below, or ends in them."""
    n, u, v = g.size, 0, 1
    given = Nodes((TRUE, FALSE, *free_nodes(n - 2).member))
    below = Nodes((FALSE, *free_nodes(n - 1).member))
    is_below = _is_below(lifted(g), below.member * 2, n + u)
    to_u, to_v = e_walks(g, only(n, u), without(given, below)), e_walks(g, only(n, v), given)
    inside, closed = enclosure(to_v)
    # Outside D, the states of walks to v. In D, those that came in by an arrowhead.
    states = (
        *(both(bit, -d) for bit, d in zip(inside[: 2 * n], below.member * 2, strict=True)),
        *(either(bit, d) for bit, d in zip(inside[2 * n :], below.member * 2, strict=True)),
    )
    gained = without(to_u.ends(states), to_v.ends(inside))
    fails = either(leaves(to_u, states), overlap(gained, without(Nodes((TRUE,) * n), below)))
    return both(g.arc[u][v], is_below, closed, fails)


def _is_below(lift: Edges, below: tuple[Bit, ...], future_u: int) -> Bit:
    """What the proof needs to know of D's copies, and of ancestry in the lifted graph."""
    path = any_ancestry(lift)
    together = same_component(lift)
    return every(
        [
            path[future_u][future_u],
            *(
                implies(lift.arrow[future_u][w], either(below[w], together[future_u][w]))
                for w in lift.nodes
            ),
            *(
                implies(both(below[w], either(lift.arrow[w][z], path[w][z])), below[z])
                for w in lift.nodes
                for z in lift.nodes
            ),
        ]
    )
