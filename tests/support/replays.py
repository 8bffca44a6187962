"""Concrete values in the claim language, to try a word on both of its sides."""

from contextlib import contextmanager

from upton.core.graph import Graph
from upton.encodings.graphs.structures import EDGE_TYPES
from upton.encodings.logic.circuit import Circuit
from upton.solver.language.scene import Scene, empty_graph
from upton.solver.language.values import Origin


def named(g):
    """A graph on the numbers from 0, or on the names that claims use, with those names."""
    name = dict(zip(sorted(g.nodes), empty_graph(len(g.nodes)).nodes, strict=True))
    edges = {kind: [(name[u], name[v]) for u, v in getattr(g, kind)] for kind in EDGE_TYPES}
    return Graph(nodes=name.values(), **edges)


def concrete(kind, content):
    return kind._of(content, Origin("x"))


def replaying(size):
    """Words run their algorithms."""
    return Scene(size, search=NotImplemented).active()


@contextmanager
def encoding(size):
    """Words build their definitions, which fold to constants."""
    with Circuit().building(), Scene(size).active():
        yield
