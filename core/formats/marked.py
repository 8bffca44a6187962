"""What the readers return and the writers take: a graph, and the roles of its nodes."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from upton.core.errors import InputError
from upton.core.formats.arrows import NO_CIRCLES, format_edge
from upton.core.graph import Edge, Graph, Name

Format = Literal["arrows", "dagitty", "dot", "tetrad", "matrix", "json"]
Convention = Literal["pcalg", "row", "row-cyclic", "causal-learn"]
MARKS = {"directed": "->", "undirected": "--", "bidirected": "<->"}
ROLES = ("exposures", "outcomes", "latents", "adjusted")


@dataclass(frozen=True)
class MarkedGraph:
    """A graph with the roles that its file gives to nodes, which commands use as defaults."""

    graph: Graph
    exposures: tuple[Name, ...] = ()
    outcomes: tuple[Name, ...] = ()
    latents: tuple[Name, ...] = ()
    adjusted: tuple[Name, ...] = ()

    def __post_init__(self) -> None:
        for role in ROLES:
            nodes = self.graph.positions(getattr(self, role))
            object.__setattr__(self, role, tuple(self.graph.nodes[v] for v in dict.fromkeys(nodes)))


def from_marks(nodes: Iterable[Name], edges: Iterable[tuple[Name, str, Name]]) -> Graph:
    """The graph of edges `(u, mark, v)`. A mark is `->`, `<-`, `--` or `<->`, or has a circle."""
    kinds: dict[str, list[Edge]] = {mark: [] for mark in MARKS.values()}
    for u, mark, v in edges:
        if mark == "<-":
            kinds["->"].append((v, u))
        elif mark in kinds:
            kinds[mark].append((u, v))
        else:
            raise InputError(f"There is an edge {format_edge(u, v, mark)}. {NO_CIRCLES}")
    return Graph(nodes=nodes, directed=kinds["->"], undirected=kinds["--"], bidirected=kinds["<->"])


def mark_of(first: str, second: str) -> str:
    """The mark of an edge whose ends are each `-` (a tail), `>` (a head) or `o` (a circle)."""
    ends = first + second
    return {"->": "->", ">-": "<-", "--": "--", ">>": "<->"}.get(
        ends, f"{first.replace('>', '<')}-{second}"
    )


def marked_edges(graph: Graph) -> list[tuple[Name, str, Name]]:
    return [(u, mark, v) for kind, mark in MARKS.items() for u, v in getattr(graph, kind)]
