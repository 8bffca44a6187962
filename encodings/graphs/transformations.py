"""Graphs made from a mixed graph: its latent projection, acyclification and greatest DG.

Source: Manten, Casolo, Mogensen and Kilbertus, "An Asymmetric Independence Model for Causal
Discovery on Path Spaces".
"""

from upton.encodings.graphs.relations import image, overlap, reach, same_component
from upton.encodings.graphs.structures import (
    Edges,
    Nodes,
    Table,
    Unfit,
    cellwise,
    directed,
    nothing,
    only,
    symmetric_table,
    table,
    transposed,
)
from upton.encodings.logic.circuit import FALSE, Bit, both, either, shared, some


def require_mixed(g: Edges, concept: str) -> None:
    if g.line != nothing(g.size):
        raise Unfit(f"{concept} is defined on graphs without undirected edges")


@shared
def latent_projection(g: Edges, latent: Nodes) -> Edges:
    """Definition 3.14. The latent nodes stay, with no edges."""
    require_mixed(g, "the latent projection")
    latent_parent = table(g.size, lambda v, u: both(g.arrow[u][v], latent.member[u]))
    # Each node, with the nodes that have a directed walk to it through latent nodes alone.
    above = [reach(latent_parent, only(g.size, v)) for v in g.nodes]

    def observed(u: int, v: int) -> Bit:
        return both(-latent.member[u], -latent.member[v])

    def arrow(u: int, v: int) -> Bit:
        return both(observed(u, v), overlap(Nodes(g.arrow[u]), above[v]))

    def arc(u: int, v: int) -> Bit:
        # With heads at both ends and no collider, a walk has one fork or one bidirected edge.
        fork = some(map(both, latent.member, above[u].member, above[v].member))
        return both(observed(u, v), either(fork, overlap(image(g.arc, above[u]), above[v])))

    return Edges(table(g.size, arrow), nothing(g.size), symmetric_table(g.size, arc))


def _into_components(g: Edges, relation: Table) -> Table:
    """Relates u to v if `relation` relates u to some node of v's component."""
    return tuple(image(same_component(g), Nodes(row)).member for row in relation)


@shared
def acyclification(g: Edges, *, minimal: bool = False) -> Edges:
    """Edges between components reach all nodes at their heads. Inside a component there are
    bidirected edges, or with `minimal` none, as in Definition A.6."""
    require_mixed(g, "the acyclification")
    together = same_component(g)
    arrow = cellwise(lambda x, y: both(x, -y), _into_components(g, g.arrow), together)
    joined = _into_components(g, transposed(_into_components(g, g.arc)))

    def arc(u: int, v: int) -> Bit:
        if minimal:
            return both(joined[u][v], -together[u][v])
        return FALSE if u == v else either(joined[u][v], together[u][v])

    return Edges(arrow, nothing(g.size), symmetric_table(g.size, arc))


@shared
def greatest_dg(g: Edges) -> Edges:
    """The arrows to each node from the parents of its component."""
    if g != directed(g.arrow):
        raise Unfit("greatest_dg takes a graph of directed edges; try `g.directed_part`")
    return directed(_into_components(g, g.arrow))
