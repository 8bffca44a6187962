"""A triple that tells two graphs apart, confirmed by the algorithms in `core`."""

from dataclasses import dataclass
from typing import Any, Literal

from upton.core.formats.arrows import format_name
from upton.core.graph import Graph, Name
from upton.core.mixed.model import Triple
from upton.core.mixed.separation import Separation, criterion, open_walk
from upton.core.mixed.walk import Walk
from upton.core.pictures.panel import Panel


@dataclass(frozen=True)
class Witness:
    """`b` is separated from `a` given `given` in one graph, and `walk` is open in the other."""

    a: Name
    b: Name
    given: tuple[Name, ...]
    separation: Separation
    connected_in: Literal["first", "second"]
    walk: Walk

    @property
    def separated_in(self) -> str:
        return "second" if self.connected_in == "first" else "first"

    @property
    def statement(self) -> str:
        title = criterion(self.separation).title.replace("separation", "separated")
        given = ", ".join(map(format_name, self.given))
        return f"{format_name(self.b)} is {title} from {format_name(self.a)} given {{{given}}}"

    def panel(self, graph: Graph, title: str, *, connected: bool) -> Panel:
        lit = self.walk.graph if connected else None
        ends = [self.a, self.b]
        return Panel(graph, title, shaded=list(self.given), marked=ends, highlighted=lit)

    def as_json(self) -> dict[str, Any]:
        keys = ("a", "b", "given", "separated_in", "connected_in", "walk")
        return {key: getattr(self, key) for key in keys}

    def __repr__(self) -> str:
        return f"<in the {self.separated_in} graph only, {self.statement}>"

    def __str__(self) -> str:
        return (
            f"In the {self.separated_in} graph, {self.statement}.\n"
            f"In the {self.connected_in}, this walk is open: {self.walk}"
        )


def confirmed(g: Graph, h: Graph, triple: Triple, separation: Separation) -> Witness | None:
    """The triple as a witness, if just one of the graphs separates it."""
    a, b, given = triple
    ordered = tuple(sorted(given, key=g.position.__getitem__))
    first, second = (open_walk(x, [a], [b], list(ordered), separation=separation) for x in (g, h))
    walk = first or second
    if walk is None or (first and second):
        return None
    return Witness(a, b, ordered, separation, "first" if first else "second", walk)


def trimmed(g: Graph, h: Graph, witness: Witness) -> Witness:
    """The witness with no given node that it can do without."""
    for node in witness.given:
        fewer = (witness.a, witness.b, frozenset(witness.given) - {node})
        if smaller := confirmed(g, h, fewer, witness.separation):
            return trimmed(g, h, smaller)
    return witness
