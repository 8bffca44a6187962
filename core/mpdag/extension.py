"""Finding one DAG that a PDAG represents."""

from upton.core.formats.interchange import as_graph
from upton.core.graph import Graph, Positions
from upton.core.mpdag.errors import NoDagError
from upton.core.mpdag.obstruction import obstruction
from upton.core.mpdag.order import check_edges, topological_order
from upton.core.mpdag.sinks import remove_sinks


def extension(g: Graph | str) -> Graph:
    """A DAG with the adjacencies, the unshielded colliders and the arrows of `g`.

    >>> extension(Graph("a -> b; b -- c"))
    Graph('a -> b; b -> c')

    Raises NoDagError, which gives the reason, if there is none.
    """
    return ordered_extension(as_graph(g))[0]


def is_extendable(g: Graph | str) -> bool:
    """Does `g` represent a DAG?

    >>> is_extendable(Graph("a -- b -- c -- d -- a"))
    False
    """
    g = as_graph(g)
    try:
        ordered_extension(g)
    except NoDagError:
        return False
    return True


def ordered_extension(g: Graph) -> tuple[Graph, Positions]:
    """As `remove_sinks`, for any graph: NoDagError says why there is no DAG."""
    check_edges(g)
    if len(g.lines) and (found := remove_sinks(g)):
        return found
    order = topological_order(g)  # A directed cycle is the plainest reason.
    if len(g.lines):
        raise NoDagError(f"The graph represents no DAG: {obstruction(g)}.")
    return g, order
