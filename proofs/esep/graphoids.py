"""The twelve asymmetric graphoid properties of E-separation, on DMGs and for arbitrary sets."""

from upton.solver.language.claim import assume, claim
from upton.solver.language.kinds import DMG
from upton.solver.language.quantifiers import for_all
from upton.solver.language.sets import Node, NodeSet
from upton.solver.language.values import Truth, implies
from upton.solver.language.vocabulary.separation import e_separated

ASSERTED = "Manten et al., Proposition 3.1"
DEFINED = "Manten et al., Section 3.2"


@claim(source=ASSERTED)
def left_composition(g: DMG, a: NodeSet, b: NodeSet, c: NodeSet) -> Truth:
    """B is separated from A exactly when it is separated from each node of A."""
    each = for_all(Node, lambda v: implies(v <= a, e_separated(g, v, b, c)))
    return e_separated(g, a, b, c) == each


@claim(source=ASSERTED)
def right_composition(g: DMG, a: NodeSet, b: NodeSet, c: NodeSet) -> Truth:
    """B is separated from A exactly when each node of B is."""
    each = for_all(Node, lambda v: implies(v <= b, e_separated(g, a, v, c)))
    return e_separated(g, a, b, c) == each


@claim(source="a lemma for Manten et al., Sections 3.4 and 3.6")
def edge_monotone(g: DMG, h: DMG, a: Node, b: Node, c: NodeSet) -> Truth:
    """Adding edges never adds an E-separation."""
    assume(g <= h, e_separated(h, a, b, c))
    return e_separated(g, a, b, c)


@claim(source=DEFINED)
def left_weak_union(g: DMG, a: NodeSet, b: NodeSet, c: NodeSet, d: NodeSet) -> Truth:
    """Conditioning on part of A keeps B separated from A."""
    assume(d <= a, e_separated(g, a, b, c))
    return e_separated(g, a, b, c | d)
