"""Edges that can be added to any DMG without changing its separations.

Each claim says that a graph is equivalent to a supergraph, its saturation, and that a graph which
gains nothing by this is one that a census keeps. Saturating until nothing changes leads from any
graph to such a one. So these meet every class, and their union is that of all its members.
"""

from functools import partial

from upton.proofs.esep.shortcut import VIA_MU
from upton.solver.census.space import Restriction, Space
from upton.solver.language.claim import claim
from upton.solver.language.graphs import AnyGraph
from upton.solver.language.kinds import DMG
from upton.solver.language.quantifiers import edges_where, for_all
from upton.solver.language.sets import Node, NodeSet
from upton.solver.language.values import Truth, implies
from upton.solver.language.vocabulary.separation import separated

SOURCE = "extends Manten et al., Lemma 3.11 and Proposition 3.22"

Triple = tuple[Node, Node, NodeSet]


def saturated(g: AnyGraph) -> AnyGraph:
    """`g`, with each edge spread over whole strongly connected components.

    A parent of a component points at all of it, so a component with a cycle is complete. Bidirected
    edges join two components completely or not at all, and fill each component that has a cycle.
    Each of v → v and v ↔ v brings the other.
    """

    def points(u: Node, v: Node) -> Truth:
        return (u <= g.parents(g.component(v))) | ((u == v) & g.has_bidirected(v, v))

    def joined(u: Node, v: Node) -> Truth:
        around = g.component(v)
        near = g.siblings(around) | (g.parents(around) & around)
        return ~g.component(u).isdisjoint(near)

    return g | edges_where("directed", points) | edges_where("bidirected", joined)


def with_paired_loops(g: AnyGraph) -> AnyGraph:
    def looped(u: Node, v: Node) -> Truth:
        return (u == v) & g.adjacent(v, v)

    return g | edges_where("directed", looped) | edges_where("bidirected", looped)


def is_saturated(g: AnyGraph, *, bidirected_loops: bool = True) -> Truth:
    """The nodes of a component have the same parents and siblings, and v ↔ v goes with v → v."""
    if not bidirected_loops:
        g |= edges_where("bidirected", lambda u, v: (u == v) & g.has_directed(v, v))

    return for_all(Node, Node, Node, partial(is_saturated_at, g))


def is_saturated_at(g: AnyGraph, u: Node, v: Node, w: Node) -> Truth:
    same_parent = g.has_directed(u, v) == g.has_directed(u, w)
    same_sibling = g.has_bidirected(u, v) == g.has_bidirected(u, w)
    apart = ~(w <= g.component(v))
    return _pairs_loops(g, v) & (apart | same_parent) & (apart | same_sibling)


def _pairs_loops(g: AnyGraph, v: Node) -> Truth:
    return g.has_directed(v, v) == g.has_bidirected(v, v)


def _is_kept(g: AnyGraph, *, separation: str, bidirected_loops: bool) -> Truth:
    """What a census looks at. Self-loops do not bear on σ-separation, so there all are present."""
    if separation == "mu":
        return for_all(Node, partial(_pairs_loops, g))
    kept = is_saturated(g, bidirected_loops=bidirected_loops)
    return kept & (_loops("directed") <= g) if separation == "sigma" else kept


def _loops(kind: str) -> AnyGraph:
    return edges_where(kind, lambda u, v: u == v)


def _stands_for(
    h: AnyGraph, g: AnyGraph, triple: Triple, *, separation: str, bidirected_loops: bool
) -> Truth:
    apart = partial(separated, separation=separation)
    kept = _is_kept(g, separation=separation, bidirected_loops=bidirected_loops)
    return (g <= h) & implies(h <= g, kept) & (apart(h, *triple) == apart(g, *triple))


@claim(source=SOURCE, shortcut=VIA_MU)
def saturation(g: DMG, a: Node, b: Node, c: NodeSet) -> Truth:
    """Spreading a DMG's edges over whole strongly connected components keeps its E-separations."""
    return _stands_for(saturated(g), g, (a, b, c), separation="e", bidirected_loops=True)


@claim(source=SOURCE, shortcut=VIA_MU)
def saturation_loopless(g: DMG, a: Node, b: Node, c: NodeSet) -> Truth:
    """Saturation keeps E-separations among the DMGs without bidirected self-loops too."""
    loopless = g - _loops("bidirected")
    h = saturated(loopless) - _loops("bidirected")
    return _stands_for(h, loopless, (a, b, c), separation="e", bidirected_loops=False)


@claim(source=SOURCE)
def sigma_saturation(g: DMG, a: Node, b: Node, c: NodeSet) -> Truth:
    """Adding all self-loops to a DMG and saturating it keeps its σ-separations."""
    h = saturated(g | _loops("directed"))
    return _stands_for(h, g, (a, b, c), separation="sigma", bidirected_loops=True)


@claim(source=SOURCE)
def sigma_saturation_loopless(g: DMG, a: Node, b: Node, c: NodeSet) -> Truth:
    """Saturation keeps σ-separations among the DMGs without bidirected self-loops too."""
    loopless = g - _loops("bidirected")
    h = saturated(loopless | _loops("directed")) - _loops("bidirected")
    return _stands_for(h, loopless, (a, b, c), separation="sigma", bidirected_loops=False)


@claim(source="a lemma for the census")
def mu_self_loops(g: DMG, a: Node, b: Node, c: NodeSet) -> Truth:
    """Giving both kinds of self-loop to each node that has one keeps a DMG's μ-separations."""
    return _stands_for(with_paired_loops(g), g, (a, b, c), separation="mu", bidirected_loops=True)


LEMMAS = {
    ("e", True): saturation,
    ("e", False): saturation_loopless,
    ("sigma", True): sigma_saturation,
    ("sigma", False): sigma_saturation_loopless,
    ("mu", True): mu_self_loops,
}


def restriction_for(space: Space) -> Restriction | None:
    separation, loops = space.separation, bool(space.bidirected_loops)
    if space.kind != "dmg" or (separation, loops) not in LEMMAS:
        return None
    keeps = partial(_is_kept, separation=separation, bidirected_loops=loops)
    return Restriction(keeps, LEMMAS[separation, loops])
