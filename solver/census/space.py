"""The graphs that a census counts, and what an engine reports of their classes."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import combinations, combinations_with_replacement, permutations, product
from typing import Literal, NamedTuple, get_args

from upton.core.errors import InputError
from upton.core.graph import Graph
from upton.encodings.graphs.separation import WALKS, connected
from upton.encodings.graphs.structures import Edges, Nodes, nothing, only, symmetric_table, table
from upton.encodings.logic.circuit import FALSE, Bit, constant, fresh
from upton.solver.language.claim import Claim
from upton.solver.language.graphs import AnyGraph
from upton.solver.language.scene import empty_graph
from upton.solver.language.values import Truth

Kind = Literal["dg", "dmg"]
Separation = Literal["e", "sigma", "mu"]


class Edge(NamedTuple):
    kind: Literal["directed", "bidirected"]
    u: int
    v: int


class Triple(NamedTuple):
    """Is `a` connected to `b`, given these nodes? A given `a` never is, so it makes no triple."""

    a: int
    b: int
    given: frozenset[int]


class Orbit(NamedTuple):
    """One class, standing for the `size` classes that are its relabellings.

    Graphs are codes. `member` is the greatest element if there is one, and any member if not.
    """

    member: int
    union: int
    size: int


@dataclass(frozen=True)
class Restriction:
    """`lemma` says that each graph of a space has an equivalent supergraph there that `keeps`.

    So the graphs kept meet every class, with the same union and the same greatest element.
    """

    keeps: Callable[[AnyGraph], Truth]
    lemma: Claim


@dataclass(frozen=True)
class Space:
    """A graph's code is a number whose binary digit i says whether it has `edges[i]`."""

    kind: Kind
    nodes: int
    separation: Separation = "e"
    bidirected_loops: bool = True

    def __post_init__(self) -> None:
        for name, choices in (("kind", get_args(Kind)), ("separation", get_args(Separation))):
            if (value := getattr(self, name)) not in choices:
                raise InputError(f"The {name} is one of {', '.join(choices)}, not {value!r}.")

    @cached_property
    def edges(self) -> list[Edge]:
        """The possible edges, the directed ones first."""
        nodes = range(self.nodes)
        pairs = combinations_with_replacement if self.bidirected_loops else combinations
        arcs = [Edge("bidirected", u, v) for u, v in pairs(nodes, 2) if self.kind == "dmg"]
        return [Edge("directed", u, v) for u, v in product(nodes, nodes)] + arcs

    @cached_property
    def triples(self) -> list[Triple]:
        nodes = range(self.nodes)
        sets = [frozenset(given) for size in nodes for given in combinations(nodes, size)]
        return [Triple(a, b, c) for c in sets for b in nodes for a in nodes if a not in c]

    @cached_property
    def relabellings(self) -> list[tuple[int, ...]]:
        """Each gives node v the label at place v."""
        return list(permutations(range(self.nodes)))

    def moved_edges(self, label: tuple[int, ...]) -> list[int]:
        """The place in `edges` to which a relabelling takes each edge."""
        place = {edge: i for i, edge in enumerate(self.edges)}
        place |= {Edge(k, v, u): i for (k, u, v), i in place.items() if k == "bidirected"}
        return [place[Edge(kind, label[u], label[v])] for kind, u, v in self.edges]

    def blank(self) -> tuple[Edges, list[Bit]]:
        """A symbolic graph in the current circuit, and its input for each of `edges`."""
        bits = {edge: fresh() for edge in self.edges}
        arrow = table(self.nodes, lambda u, v: bits[Edge("directed", u, v)])
        arc = symmetric_table(self.nodes, lambda u, v: bits.get(Edge("bidirected", u, v), FALSE))
        return Edges(arrow, nothing(self.nodes), arc), list(bits.values())

    def model(self, g: Edges) -> list[Bit]:
        """For each of `triples`: does `g` connect it? Equivalent graphs have the same model."""
        ends = partial(connected, WALKS[self.separation], g)
        given = {c: Nodes(tuple(constant(v in c) for v in g.nodes)) for _, _, c in self.triples}
        return [ends(only(g.size, b), given[c]).member[a] for a, b, c in self.triples]

    def graph(self, code: int) -> Graph:
        names = empty_graph(self.nodes).nodes
        present = [edge for i, edge in enumerate(self.edges) if code >> i & 1]
        directed, bidirected = (
            [(names[u], names[v]) for kind, u, v in present if kind == wanted]
            for wanted in ("directed", "bidirected")
        )
        return Graph(nodes=names, directed=directed, bidirected=bidirected)
