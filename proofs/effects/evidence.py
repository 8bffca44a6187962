"""What a certificate of possible effects holds. Nothing in it is trusted.

Nodes are positions in the graph here, and names in the manifest.
"""

import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from hashlib import sha256
from numbers import Integral
from typing import Any, NamedTuple, Self

from upton.core.errors import InputError
from upton.core.graph import Graph, Name
from upton.core.mpdag.draft import Arrow
from upton.core.mpdag.query import Query
from upton.proofs.algebra.linear import LinearModel

# The joint effects that are not 0: a treatment, an outcome and the value.
Effect = frozenset[tuple[Name, Name, Fraction]]

RATIONAL = re.compile(r"-?[0-9]+(/[1-9][0-9]*)?")


class Output(NamedTuple):
    """The graph with `arrows` in place of lines. One of its DAGs has the part in this `order`."""

    arrows: tuple[Arrow, ...]
    order: tuple[int, ...]


class Contrast(NamedTuple):
    """A model on a few nodes, the rest being independent noise, and some outputs by its effect."""

    model: LinearModel
    outputs: dict[Effect, list[int]]


@dataclass(frozen=True)
class Evidence:
    """`order` lists all nodes causally. Each output rearranges, within it, the nodes of `part`."""

    graph: Graph
    query: Query
    part: tuple[int, ...]
    order: tuple[int, ...]
    outputs: tuple[Output, ...]
    contrasts: tuple[Contrast, ...]

    def as_json(self) -> dict[str, Any]:
        names = _json_names(self.graph.nodes)

        def named(nodes: Iterable[Any]) -> list[Any]:
            return [names[v] for v in nodes]

        def contrast(model: LinearModel, outputs: dict[Effect, list[int]]) -> dict[str, Any]:
            return {
                "coefficients": [[*named(e), str(x)] for e, x in model.coefficients.items()],
                "error_variances": [[*named([v]), str(x)] for v, x in model.variances.items()],
                "effects": [
                    {"outputs": some, "values": [[*named(e), str(x)] for *e, x in sorted(effect)]}
                    for effect, some in outputs.items()
                ],
            }

        return {
            "graph": {
                "nodes": names,
                "directed": list(map(named, sorted(self.graph.arrows.tolist()))),
                "undirected": list(map(named, sorted(self.graph.lines.tolist()))),
                "bidirected": list(map(named, self.graph.arcs.tolist())),
            },
            "treatments": named(self.query.treatments),
            "outcomes": named(self.query.outcomes),
            "part": named(self.part),
            "order": named(self.order),
            "outputs": [
                {"arrows": list(map(named, arrows)), "order": named(order)}
                for arrows, order in self.outputs
            ],
            "models": [contrast(*entry) for entry in self.contrasts],
        }

    @classmethod
    def from_json(cls, data: Any) -> Self:
        graph = Graph(**data["graph"])
        at = graph.position

        def placed(names: Iterable[Name]) -> tuple[int, ...]:
            return tuple(at[name] for name in names)

        def contrast(entry: Any) -> Contrast:
            model = LinearModel(
                {(at[u], at[v]): _rational(x) for u, v, x in entry["coefficients"]},
                {at[v]: _rational(x) for v, x in entry["error_variances"]},
            )
            outputs: dict[Effect, list[int]] = {}
            for group in entry["effects"]:
                effect = frozenset((at[a], at[y], _rational(x)) for a, y, x in group["values"])
                outputs.setdefault(effect, []).extend(group["outputs"])
            return Contrast(model, outputs)

        return cls(
            graph,
            Query.of(graph, list(data["treatments"]), list(data["outcomes"])),
            placed(data["part"]),
            placed(data["order"]),
            tuple(
                Output(tuple((at[u], at[v]) for u, v in entry["arrows"]), placed(entry["order"]))
                for entry in data["outputs"]
            ),
            tuple(map(contrast, data["models"])),
        )


def digest(evidence: Any) -> str:
    """A checksum of evidence in JSON form. It shows up edits, and the argument does not need it."""
    return sha256(json.dumps(evidence, sort_keys=True).encode()).hexdigest()


def _rational(text: str) -> Fraction:
    if not RATIONAL.fullmatch(text):
        raise ValueError(f"{text!r} is not a fraction")
    return Fraction(text)


def _json_names(nodes: Sequence[Name]) -> list[Any]:
    names = [int(v) if isinstance(v, Integral) else str(v) for v in nodes]
    if len(set(names)) < len(names):
        raise InputError("Two nodes have the same name as text, which a certificate cannot hold.")
    return names
