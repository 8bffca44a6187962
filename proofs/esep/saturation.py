"""Edges that can be added to any DMG without changing its separations.

Each claim says that a graph is equivalent to a supergraph, its saturation. Saturating until nothing
changes then leads from any graph to a saturated one of the same class. So the saturated graphs meet
every class, and their union in a class is the union of all its members.
"""

from upton.solver.language.claim import claim
from upton.solver.language.graphs import AnyGraph
from upton.solver.language.kinds import DMG
from upton.solver.language.quantifiers import edges_where
from upton.solver.language.sets import Node, NodeSet
from upton.solver.language.values import Truth
from upton.solver.language.vocabulary.separation import e_separated


def saturated(g: AnyGraph, *, bidirected_loops: bool = True) -> AnyGraph:
    """`g`, with each edge spread over whole strongly connected components.

    A parent of a component points at all of it, so a component with a cycle is complete. Bidirected
    edges join two components completely or not at all, and fill each component that has a cycle.
    Each of v → v and v ↔ v brings the other, unless no `bidirected_loops` are to be added.
    """

    def points(u: Node, v: Node) -> Truth:
        return (u <= g.parents(g.component(v))) | ((u == v) & g.has_bidirected(v, v))

    def joined(u: Node, v: Node) -> Truth:
        around = g.component(v)
        near = g.siblings(around) | (g.parents(around) & around)
        return ~g.component(u).isdisjoint(near) & ((u != v) | bidirected_loops)

    return g | edges_where("directed", points) | edges_where("bidirected", joined)


def saturated_loopless(g: AnyGraph) -> AnyGraph:
    return saturated(g, bidirected_loops=False)


@claim(source="extends Manten et al., Lemma 3.11 and Proposition 3.22")
def saturation(g: DMG, a: Node, b: Node, c: NodeSet) -> Truth:
    """Spreading a DMG's edges over whole strongly connected components keeps its E-separations."""
    return e_separated(saturated(g), a, b, c) == e_separated(g, a, b, c)
