"""What a function returns and what its definition says, in one form that can be compared."""

from collections.abc import Sequence
from numbers import Integral
from types import SimpleNamespace
from typing import Any, NamedTuple

import numpy as np

from upton.core.formats.interchange import as_graph
from upton.encodings.graphs.structures import EDGE_TYPES
from upton.proofs.regress.inputs.cases import Case, once
from upton.proofs.regress.tables import Bits, Indices


class Listing(NamedTuple):
    """Any number of graphs for each input: `graphs[k]` is one of those of input `inputs[k]`."""

    inputs: Indices
    graphs: Bits


class OneOf(Listing):
    """The graphs that are each a right answer."""


class Subgraphs(NamedTuple):
    """A graph for each input, on only some of its nodes."""

    graphs: Bits
    nodes: Bits


Expected = Bits | Listing | Subgraphs


# The scripts hold a copy of this function.
def arrow_text(graph: dict[str, Any]) -> str:
    edges = [f"{u} -> {v}" for u, v in graph.get("directed", ())]
    for key, mark in (("undirected", "--"), ("bidirected", "<->")):
        edges += {f"{min(edge)} {mark} {max(edge)}" for edge in graph.get(key, ())}
    alone = set(map(str, graph["nodes"])).difference(" ".join(edges).split())
    return "; ".join(sorted(edges) + sorted(alone))


class Reading(NamedTuple):
    """An answer in the common form, and the Python that brings `answer` into that form."""

    value: Any
    code: str


def read(answer: Any, right: Any) -> Reading:
    """`right` shows what is wanted: a truth value, a graph, one graph of a set, or a list."""
    if isinstance(right, bool):
        if not (isinstance(answer, Integral | np.bool_) and answer in (0, 1)):
            raise TypeError("that is not True or False")
        return Reading(bool(answer), code_for(right))
    if not isinstance(right, list):
        value, code = _graph(answer)
        return Reading(value, code_for(right, code))
    graphs = [_graph(graph) for graph in answer]
    code = code_for(right, *(graph.code for graph in graphs[:1]))
    return Reading(sorted(value for value, _ in graphs), code)


def code_for(right: Any, graph: str = "arrow_text({})") -> str:
    if isinstance(right, list):
        return f"sorted({graph.format('graph')} for graph in answer)"
    return "answer" if isinstance(right, bool) else graph.format("answer")


def _graph(graph: Any) -> Reading:
    if isinstance(graph, dict):
        if "nodes" not in graph or not set(graph) <= {"nodes", *EDGE_TYPES}:
            raise TypeError(f"a graph has the key nodes, and may have {', '.join(EDGE_TYPES)}")
        return Reading(arrow_text(graph), "arrow_text({})")
    if isinstance(graph, SimpleNamespace):
        return Reading(_graph(vars(graph)).value, "arrow_text(vars({}))")
    return Reading(arrow_text(as_graph(graph).as_json()), "arrow_text(as_graph({}).as_json())")


def agrees(value: Any, right: Any) -> bool:
    return value in right if isinstance(right, set) else bool(value == right)


def written(expected: Expected, cases: Sequence[Case]) -> list[Any]:
    """The right answer to each input, in the common form."""
    names = [sorted(case.nodes) for case in cases]
    if isinstance(expected, Listing):
        lists: list[list[str]] = [[] for _ in cases]
        texts = _texts(expected.graphs, [names[i] for i in expected.inputs])
        for i, graph in zip(expected.inputs, texts, strict=True):
            lists[i].append(graph)
        return [set(x) if isinstance(expected, OneOf) else sorted(x) for x in lists]
    if isinstance(expected, Subgraphs):
        return _texts(expected.graphs, names, expected.nodes)
    return list(expected.tolist()) if expected.ndim == 1 else _texts(expected, names)


def _texts(graphs: Bits, names: list[list[str]], kept: Bits | None = None) -> list[str]:
    nodes = names if kept is None else [np.array(x)[y] for x, y in zip(names, kept, strict=True)]
    plain: list[dict[str, Any]] = [{"nodes": x} for x in nodes]
    for k, t, u, v in np.argwhere(once(graphs)).tolist():
        plain[k].setdefault(EDGE_TYPES[t], []).append((names[k][u], names[k][v]))
    return list(map(arrow_text, plain))
