"""The twelve asymmetric graphoid properties of E-separation, on DMGs and for arbitrary sets."""

from upton.solver.language.claim import assume, claim
from upton.solver.language.kinds import DMG
from upton.solver.language.sets import NodeSet
from upton.solver.language.values import Truth
from upton.solver.language.vocabulary.separation import e_separated


@claim(source="Manten et al., Section 3.2")
def left_weak_union(g: DMG, a: NodeSet, b: NodeSet, c: NodeSet, d: NodeSet) -> Truth:
    """Conditioning on part of A keeps B separated from A."""
    assume(d <= a, e_separated(g, a, b, c))
    return e_separated(g, a, b, c | d)
