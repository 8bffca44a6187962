"""A smaller circuit for E-separation, with no lifted graph. The claim `e-via-mu` proves it right.

In the acyclification, give each node that has a cycle or a self-loop a bidirected self-loop. Then a
is E-connected to b given C exactly when it is μ-connected to b, or to a node of C that a directed
path from b reaches before any other.
"""

from upton.encodings.graphs.relations import image, overlap, reach, same_component
from upton.encodings.graphs.separation import ends_of_walks_into, open_tails
from upton.encodings.graphs.structures import Edges, Nodes, OneNode, nodes_where, nothing, table
from upton.encodings.graphs.transformations import acyclification
from upton.encodings.logic.circuit import Bit, both, either, shared, some


@shared
def _acyclic_with_loops(g: Edges) -> Edges:
    acyclic, together = acyclification(g), same_component(g)

    def looped(v: int) -> Bit:
        return either(g.arc[v][v], some(both(g.arrow[u][v], together[u][v]) for u in g.nodes))

    return acyclic._replace(
        arc=table(g.size, lambda u, v: looped(v) if u == v else acyclic.arc[u][v])
    )


@shared
def _connected(g: Edges, b: Nodes, given: Nodes) -> Nodes:
    g = _acyclic_with_loops(g)
    below = reach(open_tails(g, given, nothing(g.size)), image(g.arrow, b))
    ends = nodes_where(
        g.size, lambda v: either(b.member[v], both(given.member[v], below.member[v]))
    )
    # A walk can go down to a given node and come back, so only given nodes need be colliders.
    return ends_of_walks_into(g, ends, given, colliders=given)


def e_separated_via_mu(g: Edges, a: Nodes, b: OneNode, given: Nodes) -> Bit:
    return -overlap(a, _connected(g, b, given))
