"""Whether each class of equivalent graphs has a greatest element.

A finite class has one if it is closed under union. Conversely the union of two members lies between
either and the greatest element, and adding an edge never adds a separation, so it is a member.
"""

from upton.solver.language.claim import KnownFalse, assume, claim
from upton.solver.language.graphs import AnyGraph
from upton.solver.language.kinds import DG, DMG
from upton.solver.language.sets import Node, NodeSet
from upton.solver.language.values import Truth
from upton.solver.language.vocabulary.separation import SEPARATIONS, same_separations


def _union_is_a_member(
    separation: str, g: AnyGraph, h: AnyGraph, a: Node, b: Node, c: NodeSet
) -> Truth:
    separated = SEPARATIONS[separation]
    assume(same_separations(g, h, separation=separation, near=(b, c)))
    return separated(g | h, a, b, c) == separated(g, a, b, c)


@claim(source="Manten et al., Theorem 3.12")
def dg_greatest(g: DG, h: DG, a: Node, b: Node, c: NodeSet) -> Truth:
    """Each class of DGs under E-separation has a greatest element."""
    return _union_is_a_member("e", g, h, a, b, c)


@claim(source="Manten et al., Appendix C", known_false=KnownFalse(3, "denies"))
def sigma_greatest(g: DG, h: DG, a: Node, b: Node, c: NodeSet) -> Truth:
    """Each class of DGs under σ-separation has a greatest element."""
    return _union_is_a_member("sigma", g, h, a, b, c)


@claim(source="Manten et al., Section 3.6")
def dmg_greatest(g: DMG, h: DMG, a: Node, b: Node, c: NodeSet) -> Truth:
    """The conjecture: each class of DMGs under E-separation has a greatest element."""
    return _union_is_a_member("e", g, h, a, b, c)
