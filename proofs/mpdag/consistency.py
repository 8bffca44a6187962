"""When a graph, with or without background knowledge, represents a DAG."""

from upton.solver.language.claim import claim
from upton.solver.language.graphs import directed_edges, undirected_edges
from upton.solver.language.kinds import DAG, MPDAG, PDAG
from upton.solver.language.quantifiers import exists
from upton.solver.language.sets import Node
from upton.solver.language.values import Truth, implies
from upton.solver.language.vocabulary.pdags import is_extendable, is_mpdag, meek_closure, represents


@claim(source="Guo and Perković, Section 2")
def pdag_extendable(g: PDAG) -> Truth:
    """The sink-removal test accepts a PDAG exactly when it represents a DAG."""
    return is_extendable(g) == exists(DAG, lambda d: represents(g, d))


@claim(source="Guo and Perković, Algorithm 2")
def knowledge_consistent(g: MPDAG, u: Node, v: Node, d: DAG) -> Truth:
    """Adding orientations fails exactly when no represented DAG has them all.

    This is one step of the algorithm, for any choice of the edge u → v. If the step fails, no DAG
    of g has the edge. Otherwise its result is an MPDAG, so represents some DAG, and represents
    exactly the DAGs of g that have the edge. Induction on the list of orientations does the rest.
    """
    fails = ~(g.has_undirected(u, v) | g.has_directed(u, v))
    result = meek_closure((g - undirected_edges(u, v)) | directed_edges(u, v))
    wanted = represents(g, d) & d.has_directed(u, v)
    return implies(fails, ~wanted) & implies(
        ~fails, is_mpdag(result) & (represents(result, d) == wanted)
    )
