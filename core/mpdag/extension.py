"""Finding one DAG that a PDAG represents."""

from upton.core.formats.interchange import as_graph
from upton.core.graph import Graph
from upton.core.mpdag.closure import closed_and_extended, closed_draft
from upton.core.mpdag.draft import with_arrows
from upton.core.mpdag.errors import NoDagError


def extension(g: Graph | str) -> Graph:
    """A DAG with the adjacencies, the unshielded colliders and the arrows of `g`.

    >>> extension(Graph("a -> b; b -- c"))
    Graph('a -> b; b -> c')

    Raises NoDagError, which gives the reason, if there is none.
    """
    g = as_graph(g)
    draft, rest = closed_and_extended(g)
    return with_arrows(g, draft.trail + rest)


def is_extendable(g: Graph | str) -> bool:
    """Does `g` represent a DAG?

    >>> is_extendable(Graph("a -- b -- c -- d -- a"))
    False
    """
    g = as_graph(g)
    try:
        closed_draft(g)
    except NoDagError:
        return False
    return True
