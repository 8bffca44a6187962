"""Looking for a member that no known member holds, in a whole symbolic graph.

The graph is made to agree with the given one on a target and a conditioning set only once a
solution has differed there. Every member meets these conditions, so if they have no solution there
is no such member.
"""

from upton.encodings.graphs.separation import WALKS
from upton.encodings.graphs.structures import nodes_where, only
from upton.encodings.logic.circuit import Bit, Circuit, both, constant, fresh, some
from upton.solver.engines.sat import satisfy
from upton.solver.equivalence.ceiling import Ceiling
from upton.solver.equivalence.difference import difference
from upton.solver.equivalence.edges import EdgeSet, encoded
from upton.solver.equivalence.task import Task
from upton.solver.equivalence.witness import Witness


class Outsiders:
    def __init__(self, task: Task, ceiling: Ceiling, near: EdgeSet) -> None:
        """The graphs most like the member `near` are tried first."""
        self._task, self._near, self._circuit = task, near, Circuit()
        self._agreements: list[Bit] = []
        # The witnesses so far that the class separates, as a, b and the given nodes.
        self._separations: list[list[int]] = []
        with self._circuit.building():
            # The solver's first guess for an input is false.
            self._has = {e: -fresh() if e in near else fresh() for e in sorted(ceiling.edges)}
            self._graph = encoded(task.size, self._has)

    def find(self, known: list[EdgeSet]) -> EdgeSet | None:
        """A member that has, for each of `known`, an edge which that one lacks."""
        task, has = self._task, self._has
        with self._circuit.building():
            outside = [some(has[edge] for edge in has if edge not in top) for top in known]
            while True:
                task.report(f"looking for other members: {len(self._agreements)} sets compared")
                root = both(*outside, *self._agreements)
                solution = satisfy(self._circuit, root, list(map(abs, has.values())), task.budget)
                if solution is None:
                    return None
                found = self._filled(
                    frozenset(e for e, bit in has.items() if (abs(bit) in solution) == (bit > 0))
                )
                witness = difference(task, self._near, found)
                if witness is None:
                    return found
                self._agree(witness)

    def _filled(self, edges: EdgeSet) -> EdgeSet:
        """Put back the edges that were dropped for no reason: what they change teaches nothing."""
        task = self._task
        for edge in sorted(self._near - edges):
            graph = task.graph_of(edges | {edge})
            if not any(task.connects(graph, a, b, given) for a, b, *given in self._separations):
                edges |= {edge}
        return edges

    def _agree(self, witness: Witness) -> None:
        task = self._task
        _, b, *given = triple = task.graph.positions([witness.a, witness.b, *witness.given])
        given_bits = nodes_where(task.size, lambda v: constant(v in given))
        connected = WALKS[task.separation](self._graph, only(task.size, b), given_bits).connected()
        lost = witness.connected_in == "first"
        if not lost:
            self._separations.append(triple)
        for a, bit in enumerate(connected.member):
            if not task.connects(task.graph, a, b, given):
                self._agreements.append(-bit)
            # To ask for walks takes far more gates than to forbid them.
            elif lost:
                self._agreements.append(bit)
