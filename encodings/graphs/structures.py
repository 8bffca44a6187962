"""Symbolic node sets and graphs. Nodes are the numbers from 0, and each fact is a bit."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, TypeVar, cast

from upton.encodings.logic.circuit import FALSE, Bit, constant, every, fresh, implies

Row = tuple[Bit, ...]
Table = tuple[Row, ...]


class Nodes(NamedTuple):
    member: Row


class OneNode(Nodes):
    """A set with exactly one member."""

    __slots__ = ()


class Edges(NamedTuple):
    """`arrow[u][v]` is u → v, `line[u][v]` is u − v and `arc[u][v]` is u ↔ v."""

    arrow: Table
    line: Table
    arc: Table

    @property
    def size(self) -> int:
        return len(self.arrow)

    @property
    def nodes(self) -> range:
        return range(self.size)


# What users call the fields of `Edges`, in their order.
EDGE_TYPES = ("directed", "undirected", "bidirected")

# Any named tuple whose fields are rows and tables indexed by node, or a lone bit.
Structure = TypeVar("Structure")


class Unfit(TypeError):
    """A definition was given a kind of graph that it does not speak of."""


def table(size: int, cell: Callable[[int, int], Bit]) -> Table:
    return tuple(tuple(cell(u, v) for v in range(size)) for u in range(size))


def symmetric_table(size: int, cell: Callable[[int, int], Bit]) -> Table:
    upper = table(size, lambda u, v: cell(u, v) if u <= v else FALSE)
    return table(size, lambda u, v: upper[min(u, v)][max(u, v)])


def transposed(relation: Table) -> Table:
    return tuple(zip(*relation, strict=True))


def nothing(size: int) -> Table:
    return ((FALSE,) * size,) * size


def nodes_where(size: int, member: Callable[[int], Bit]) -> Nodes:
    return Nodes(tuple(map(member, range(size))))


def only(size: int, node: int) -> OneNode:
    return OneNode(tuple(constant(v == node) for v in range(size)))


def directed(arrow: Table) -> Edges:
    return Edges(arrow, nothing(len(arrow)), nothing(len(arrow)))


def free_nodes(size: int) -> Nodes:
    return nodes_where(size, lambda _: fresh())


def free_edges(size: int, *, lines: bool = False, arcs: bool = False, loops: bool = False) -> Edges:
    """A graph with an input for each possible arrow, and for the other edges asked for."""

    def cell(u: int, v: int) -> Bit:
        return fresh() if loops or u != v else FALSE

    return Edges(
        table(size, cell),
        symmetric_table(size, cell) if lines else nothing(size),
        symmetric_table(size, cell) if arcs else nothing(size),
    )


def cellwise(combine: Callable[..., Any], *structures: Structure) -> Structure:
    """The structure whose every bit is `combine` of the bits in that place."""
    first: Any = structures[0]
    if not isinstance(first, tuple):
        return cast(Structure, combine(*structures))
    rows: Any = structures
    parts = [cellwise(combine, *cells) for cells in zip(*rows, strict=True)]
    return cast(Structure, getattr(first, "_make", tuple)(parts))


def bits_of(structure: Any, order: Sequence[int] | None = None) -> list[Bit]:
    """All bits, node by node; with `order`, those of the structure relabelled by it."""
    if not isinstance(structure, tuple):
        return [structure]
    order = range(len(structure[0])) if order is None else order
    rows = [field for field in structure if not isinstance(field[0], tuple)]
    tables = [field for field in structure if isinstance(field[0], tuple)]
    return [
        *(row[u] for u in order for row in rows),
        *(relation[u][v] for u in order for v in order for relation in tables),
    ]


def contained(inner: Structure, outer: Structure) -> Bit:
    return every(map(implies, bits_of(inner), bits_of(outer)))


def equal(left: Structure, right: Structure) -> Bit:
    return every([contained(left, right), contained(right, left)])


def edge_bits(g: Edges) -> Iterable[Bit]:
    """One bit for each possible edge."""
    for u in g.nodes:
        yield from (*g.arrow[u], *g.line[u][u:], *g.arc[u][u:])
