"""Which kind of graph is this? Each test answers for any graph, and raises no error."""

from upton.core.formats.interchange import as_graph
from upton.core.graph import Graph
from upton.core.mpdag.closure import meek_closure
from upton.core.mpdag.cpdag import cpdag
from upton.core.mpdag.draft import Draft
from upton.core.mpdag.errors import NoDagError
from upton.core.mpdag.extension import extension, is_extendable
from upton.core.mpdag.order import check_pdag


def is_pdag(g: Graph | str) -> bool:
    """Has `g` only directed and undirected edges, at most one a pair, and no directed cycle?

    >>> is_pdag(Graph("a -> b -> c -- a")), is_pdag(Graph("a -> b -> c -> a"))
    (True, False)
    """
    g = as_graph(g)
    try:
        check_pdag(g)
    except NoDagError:
        return False
    return True


def is_dag(g: Graph | str) -> bool:
    """Has `g` only directed edges, and no directed cycle?

    >>> is_dag(Graph("a -> b")), is_dag(Graph("a -- b"))
    (True, False)
    """
    g = as_graph(g)
    return not len(g.lines) and is_pdag(g)


def is_mpdag(g: Graph | str) -> bool:
    """Does `g` represent a DAG, with no edge left for Meek's rules to orient?

    >>> is_mpdag(Graph("a -> b")), is_mpdag(Graph("a -> b -- c"))
    (True, False)
    """
    g = as_graph(g)
    return is_extendable(g) and len(meek_closure(g).lines) == len(g.lines)


def is_cpdag(g: Graph | str) -> bool:
    """Is `g` the CPDAG of some DAG?

    >>> is_cpdag(Graph("a -- b")), is_cpdag(Graph("a -> b"))
    (True, False)
    """
    g = as_graph(g)
    return is_extendable(g) and cpdag(extension(g)) == g


def represents(g: Graph | str, dag: Graph | str) -> bool:
    """Is `dag` a DAG with the adjacencies and unshielded colliders of `g`, and all its arrows?

    >>> chain = Graph("a -- b -- c")
    >>> represents(chain, Graph("a -> b -> c")), represents(chain, Graph("a -> b <- c"))
    (True, False)
    """
    g, dag = as_graph(g), as_graph(dag)
    if not (is_pdag(g) and is_dag(dag)) or g.edge_count != dag.edge_count:
        return False
    if set(g.nodes) != set(dag.nodes):
        return False
    place = dag.positions(list(g.nodes))
    full = Draft(dag)
    if any(place[u] not in full.parents[place[v]] for u, v in g.arrows.tolist()):
        return False
    for ends in g.lines.tolist():
        u, v = (place[end] for end in ends)
        if v in full.parents[u]:
            u, v = v, u
        if u not in full.parents[v] or not full.parents[v] <= full.adjacent[u]:
            return False
    return True
