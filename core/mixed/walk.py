"""A walk, as evidence that two sets of nodes are connected."""

from dataclasses import dataclass
from typing import Any

from upton.core.formats.arrows import format_walk
from upton.core.formats.marked import from_marks
from upton.core.graph import Graph, Name
from upton.core.mixed.lifting import Copy
from upton.core.pictures.panel import Panel


@dataclass(frozen=True)
class Walk:
    """`marks[i]`, one of `->`, `<-` and `<->`, joins `nodes[i]` to `nodes[i + 1]`.

    In the lifted graph, `times[i]` is 0 where the walk is in the past and 1 in the future.
    """

    nodes: tuple[Name, ...]
    marks: tuple[str, ...]
    times: tuple[int, ...] | None = None

    @property
    def graph(self) -> Graph:
        """The nodes and edges that the walk uses, without their times."""
        steps = zip(self.nodes, self.marks, self.nodes[1:], strict=False)
        return from_marks(self.nodes, steps)

    def as_json(self) -> dict[str, Any]:
        times = {} if self.times is None else {"times": list(self.times)}
        return {"nodes": list(self.nodes), "marks": list(self.marks), **times, "text": str(self)}

    def __str__(self) -> str:
        nodes = self.nodes if self.times is None else map(Copy, self.nodes, self.times)
        return format_walk(nodes, self.marks)

    def __repr__(self) -> str:
        return f"<Walk {self}>"

    def within(self, graph: Graph) -> Graph:
        """The edges of `graph` that the walk uses, where some of them may be undirected."""
        used = self.graph
        lines = {edge for edge in used.directed if graph.has_undirected(*edge)}
        arrows = set(used.directed) - lines
        return Graph(
            nodes=used.nodes, directed=arrows, undirected=lines, bidirected=used.bidirected
        )

    def _repr_svg_(self) -> str | None:
        ends = [self.nodes[0], self.nodes[-1]]
        return Panel(self.graph, str(self), marked=ends)._repr_svg_()
