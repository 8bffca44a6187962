"""The Euler scheme of a system of stochastic differential equations, as an acyclic graph."""

from upton.encodings.graphs.relations import without
from upton.encodings.graphs.separation import d_separated
from upton.encodings.graphs.structures import Edges, Nodes, Unfit, nothing, table
from upton.encodings.graphs.transformations import require_mixed
from upton.encodings.logic.circuit import FALSE, Bit


def unrolled(g: Edges, steps: int) -> Edges:
    """Node t·n + v is v's increment in step t. It depends on all earlier steps of v's parents."""
    require_mixed(g, "the unrolled graph")
    n = g.size
    return Edges(
        table(steps * n, lambda u, v: g.arrow[u % n][v % n] if u // n < v // n else FALSE),
        nothing(steps * n),
        table(steps * n, lambda u, v: g.arc[u % n][v % n] if u != v else FALSE),
    )


def increments_separated(
    g: Edges, a: Nodes, b: Nodes, given: Nodes, *, past: int = 2, future: int = 2
) -> Bit:
    """The past steps of `a` are d-separated from the future steps of `b`, given the past steps of
    `given` and the future steps of `given` less `b`."""
    if not all(type(steps) is int and steps > 0 for steps in (past, future)):
        raise Unfit("`past` and `future` are numbers of steps, from 1")
    nobody = Nodes((FALSE,) * g.size)

    def steps_of(earlier: Nodes, later: Nodes) -> Nodes:
        return Nodes(earlier.member * past + later.member * future)

    return d_separated(
        unrolled(g, past + future),
        steps_of(a, nobody),
        steps_of(nobody, b),
        steps_of(given, without(given, b)),
    )
