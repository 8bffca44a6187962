"""What the steps of one question share. They work on positions, and on graphs as sets of edges."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np

from upton.core.errors import InputError
from upton.core.graph import Graph
from upton.core.mixed.separation import separated
from upton.solver.engines.budget import Budget
from upton.solver.equivalence.edges import Edge, EdgeSet, with_edges
from upton.solver.runs.progress import Progress

Kind = Literal["dg", "dmg"]
Separation = Literal["e", "sigma", "mu"]


def check_choices(kind: Kind, separation: Separation) -> None:
    for name, value, choices in (("kind", kind, Kind), ("separation", separation, Separation)):
        if value not in get_args(choices):
            raise InputError(f"The {name} is one of {', '.join(get_args(choices))}, not {value!r}.")


@dataclass(frozen=True)
class Task:
    graph: Graph
    kind: Kind
    separation: Separation
    budget: Budget
    progress: Progress

    @property
    def size(self) -> int:
        return len(self.graph.nodes)

    @property
    def is_polynomial(self) -> bool:
        """Does Theorem 3.13 describe the class?"""
        return self.kind == "dg" and self.separation == "e"

    def edges_of(self, graph: Graph) -> EdgeSet:
        """The edges of a graph with the same nodes, in any order."""
        place = np.array(self.graph.positions(list(graph.nodes)), np.int32)
        arrows = (Edge(False, u, v) for u, v in place[graph.arrows].tolist())
        return frozenset([*arrows, *(Edge(True, *sorted(x)) for x in place[graph.arcs].tolist())])

    def graph_of(self, edges: Iterable[Edge]) -> Graph:
        return with_edges(self.graph, edges)

    def named(self, positions: Iterable[int]) -> list[object]:
        return [self.graph.nodes[position] for position in positions]

    def connects(self, graph: Graph, a: int, b: int, given: Iterable[int]) -> bool:
        sets = map(self.named, ([a], [b], given))
        return not separated(graph, *sets, separation=self.separation)

    def report(self, text: str) -> None:
        """Show progress, and stop if the time is up."""
        self.progress.show(text)
        self.budget.charge()
