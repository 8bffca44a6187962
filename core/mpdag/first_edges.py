"""The undirected edges with which offending paths start."""

from upton.core.formats.interchange import as_graph
from upton.core.graph import Edge, Graph, Names
from upton.core.mpdag.closure import closed_draft
from upton.core.mpdag.identification import PathSearch
from upton.core.mpdag.query import Query


def first_edges(g: Graph, treatment: Names, outcome: Names) -> dict[Edge, int]:
    """For each a -- v that starts an offending path, the fewest edges that such a path has."""
    query = Query.of(g, treatment, outcome)
    draft = closed_draft(g)
    search = PathSearch(draft, query)
    paths = (search.starting(a, {v}) for a in query.treatments for v in sorted(draft.neighbours[a]))
    return {(g.nodes[path[0]], g.nodes[path[1]]): len(path) - 1 for path in paths if path}


def shortest_of(lengths: dict[Edge, int]) -> list[Edge]:
    least = min(lengths.values(), default=0)
    return [edge for edge, length in lengths.items() if length == least]


def offending_edges(g: Graph | str, treatment: Names, outcome: Names) -> Graph:
    """An arrow a -> v for each a -- v that starts a proper possibly causal path to an outcome.

    >>> offending_edges(Graph("a -- y; a -- m -- y"), "a", "y").directed
    (('a', 'y'), ('a', 'm'))
    """
    g = as_graph(g)
    return Graph(nodes=g.nodes, directed=first_edges(g, treatment, outcome))


def deciding_edges(g: Graph | str, treatment: Names, outcome: Names) -> Graph:
    """As `offending_edges`, for the shortest of those paths: the edges that IDGraphs may split on.

    >>> deciding_edges(Graph("a -- y; a -- m -- y"), "a", "y").directed
    (('a', 'y'),)

    Source: Guo and Perković, "Minimal Enumeration of All Possible Total Effects in a Markov
    Equivalence Class", Theorem 2.
    """
    g = as_graph(g)
    return Graph(nodes=g.nodes, directed=shortest_of(first_edges(g, treatment, outcome)))


def offending_length(g: Graph | str, treatment: Names, outcome: Names) -> int:
    """The number of edges on a shortest offending path, or 0 if the effect is identified.

    >>> offending_length(Graph("a -- m -- y"), "a", "y")
    2
    """
    return min(first_edges(as_graph(g), treatment, outcome).values(), default=0)
