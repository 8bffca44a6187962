"""Markov equivalence of directed graphs under E-separation.

By Theorem 3.13 of Manten et al., "An Asymmetric Independence Model for Causal Discovery on Path
Spaces", two DGs are equivalent exactly when each node's strongly connected component has the same
parents in both. (A component of several nodes is among its own parents.)
"""

from upton.core.errors import InputError
from upton.core.formats.interchange import as_graph
from upton.core.graph import Graph, Name
from upton.core.mixed.model import Triple, require_same_nodes
from upton.core.mixed.structure import component_labels, spread


def greatest_dg(g: Graph) -> Graph:
    """The DG that is equivalent to `g` and holds every DG that is.

    Each arrow into a strongly connected component, or inside one, goes to all of its nodes.

    >>> print(greatest_dg(Graph("a -> b; b -> c; c -> b")))
    a -> b; a -> c; b -> b; b -> c; c -> b; c -> c
    """
    g = as_graph(g)
    require_directed(g)
    return g.rewired(arrows=spread(g, g.arrows, "The greatest DG"))


def dg_difference(g: Graph, h: Graph) -> Triple | None:
    """A triple (a, b, C) that is E-separated in just one of two DGs; None if they are equivalent.

    >>> dg_difference(Graph("a -> b; b -> a"), Graph("a -> b; b -> a; a -> a")) is None
    True
    >>> dg_difference(Graph("a -> b; b -> c"), Graph("a -> b; b -> c; a -> c"))
    ('a', 'c', frozenset({'b'}))
    """
    g, h = as_graph(g), as_graph(h)
    require_directed(g)
    require_directed(h)
    require_same_nodes(g, h)
    in_g, in_h = _component_parents(g), _component_parents(h)
    compared = set()
    for b in g.nodes:
        # A component's nodes share one set, which need not be compared again.
        pair = id(in_g[b]), id(in_h[b])
        if pair not in compared and in_g[b] != in_h[b]:
            # The parents shield b where a is not one of them (Proposition 3.10). In the other
            # graph a has an arrow into b's component, and from there nothing blocks.
            a = min(in_g[b] ^ in_h[b], key=g.position.__getitem__)
            return a, b, frozenset(in_h[b] if a in in_g[b] else in_g[b])
        compared.add(pair)
    return None


def require_directed(graph: Graph) -> None:
    if len(graph.lines) or len(graph.arcs):
        undirected = graph.undirected[:1]
        edge = Graph(undirected=undirected, bidirected=() if undirected else graph.bidirected[:1])
        raise InputError(f"A DG has only directed edges, but the graph has {edge}.")


def _component_parents(graph: Graph) -> dict[Name, set[Name]]:
    labels = component_labels(graph).tolist()
    parents: dict[int, set[Name]] = {label: set() for label in labels}
    for tail, head in zip(*graph.arrows.T.tolist(), strict=True):
        parents[labels[head]].add(graph.nodes[tail])
    return {node: parents[label] for node, label in zip(graph.nodes, labels, strict=True)}
