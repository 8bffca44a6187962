"""Concrete values in the claim language, to try a word on both of its sides."""

from contextlib import contextmanager

from upton.core.graph import Graph
from upton.encodings.logic.circuit import Circuit
from upton.solver.language.scene import Scene, empty_graph
from upton.solver.language.values import Origin


def named(g):
    """A graph on the numbers from 0, with the names that claims use."""
    names = empty_graph(len(g.nodes)).nodes
    directed, undirected = (
        [(names[u], names[v]) for u, v in x] for x in (g.directed, g.undirected)
    )
    return Graph(nodes=names, directed=directed, undirected=undirected)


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
