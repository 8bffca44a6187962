"""The two questions for the SAT engine: is a DAG left out, and does a line still matter?

Only the lines within a part of the graph have variables, and only some of what a represented DAG
must satisfy is asked of them. So every DAG that answers yes gives a solution, and a refutation is
sound for the whole graph, whichever part was chosen. A poor choice can only fail to give one.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain

from upton.core.errors import LimitError
from upton.core.mpdag.draft import Arrow, Draft, reach
from upton.core.mpdag.query import Query
from upton.encodings.logic.circuit import (
    FALSE,
    TRUE,
    Bit,
    Circuit,
    both,
    constant,
    every,
    fresh,
    implies,
    some,
)
from upton.solver.translation.formula import FIRST_INPUT, Formula

MOST_TRIPLES = 1_000_000


def left_out(
    g: Draft, query: Query, part: Collection[int], outputs: Sequence[Collection[Arrow]]
) -> Formula:
    """Some DAG of `g` lacks an arrow of each output."""
    with Circuit().building() as circuit:
        dag = _UnknownDag(g, query, part)
        root = dag.such_that(-some(map(dag.has, outputs)))
    return Formula(circuit, root, range(FIRST_INPUT, FIRST_INPUT + len(dag.variables) // 2))


def line_matters(
    g: Draft, query: Query, part: Collection[int], outputs: Sequence[Collection[Arrow]]
) -> Formula:
    """In some DAG of some output, a directed path leads from a treatment to an outcome, meets no
    other treatment, and starts with an edge that is undirected in that output.

    The marks are the path's nodes from the second on. That stretch can be taken as short as
    possible, so it has no chord. Saying that it has no triangle keeps proofs on cliques short.
    """
    treatments, outcomes = set(query.treatments), set(query.outcomes)
    leading = reach(outcomes, g.parents, g.neighbours, avoiding=treatments)
    starts = [(a, v) for a in query.treatments for v in sorted(g.neighbours[a] & leading)]
    with Circuit().building() as circuit:
        dag = _UnknownDag(g, query, part)
        marks = {v: fresh() for v in sorted(leading.intersection(part))}
        inputs = range(FIRST_INPUT, len(circuit.gates))

        def onward(u: int, v: int) -> Bit:
            # Outside the part, any node with some route to an outcome may be on the path.
            return both(dag.arrow(u, v), marks.get(v, constant(v in leading)))

        def starts_in(arrows: Collection[Arrow]) -> Bit:
            lines = [(a, v) for a, v in starts if (a, v) not in arrows and (v, a) not in arrows]
            return both(dag.has(arrows), some(onward(a, v) for a, v in lines))

        goes_on = every(
            implies(mark, some(onward(v, w) for w in sorted(g.children[v] | g.neighbours[v])))
            for v, mark in marks.items()
            if v not in outcomes
        )
        triangles = (both(*map(marks.__getitem__, nodes)) for nodes in _triangles(g, set(marks)))
        root = dag.such_that(both(some(map(starts_in, outputs)), goes_on), never=triangles)
    return Formula(circuit, root, inputs)


def _triangles(g: Draft, nodes: set[int]) -> Iterator[tuple[int, int, int]]:
    later = {u: {v for v in g.adjacent[u] & nodes if v > u} for u in sorted(nodes)}
    return ((u, v, w) for u, vs in later.items() for v in sorted(vs) for w in sorted(vs & later[v]))


class _UnknownDag:
    """A variable for each line at a node of `part`, those at the treatments first."""

    def __init__(self, g: Draft, query: Query, part: Collection[int]) -> None:
        self.g, self.part = g, sorted(part)
        self.variables: dict[Arrow, Bit] = {}
        for u in (*query.treatments, *self.part):
            for v in sorted(g.neighbours[u]):
                if (u, v) not in self.variables:
                    bit = fresh()
                    self.variables[u, v], self.variables[v, u] = bit, -bit

    def arrow(self, u: int, v: int) -> Bit:
        return TRUE if v in self.g.children[u] else self.variables[u, v]

    def has(self, arrows: Iterable[Arrow]) -> Bit:
        return every(self.variables[arrow] for arrow in arrows)

    def such_that(self, condition: Bit, never: Iterable[Bit] = ()) -> Bit:
        if condition == FALSE:
            return FALSE
        allowed = []
        for fault in chain(self._faults(), never):
            allowed.append(-fault)
            if len(allowed) > MOST_TRIPLES:
                raise LimitError(
                    f"Certifying needs more than {MOST_TRIPLES:,} triples of nodes among the "
                    "undirected edges around the treatments. Add background knowledge."
                )
        return every([condition, *allowed])

    def _faults(self) -> Iterator[Bit]:
        """A line u − v that points to v and makes a new unshielded collider, or a triangle."""
        g, arrow = self.g, self.arrow
        for v in self.part:
            into = g.parents[v] | g.neighbours[v]
            out_of = g.children[v] | g.neighbours[v]
            for u in sorted(g.neighbours[v]):
                for w in sorted(into - g.adjacent[u]):
                    if u < w or w in g.parents[v]:
                        yield both(arrow(u, v), arrow(w, v))
                for w in sorted((out_of & g.parents[u]) | (out_of & g.neighbours[u])):
                    yield both(arrow(u, v), arrow(v, w), arrow(w, u))
