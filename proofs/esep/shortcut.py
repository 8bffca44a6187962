"""The smaller circuit for E-separation, which claims may use once this lemma is proved."""

from upton.solver.language.claim import Shortcut, claim
from upton.solver.language.kinds import DMG
from upton.solver.language.sets import Node, NodeSet
from upton.solver.language.values import Truth
from upton.solver.language.vocabulary.separation import e_separated, e_separated_via_mu


@claim(source="a faster encoding")
def e_via_mu(g: DMG, a: Node, b: Node, c: NodeSet) -> Truth:
    """E-separation is μ-separation in the acyclification, from b and the given nodes next below it.

    Both circuits take a set A node by node, so single nodes suffice.
    """
    return e_separated_via_mu(g, a, b, c) == e_separated(g, a, b, c)


VIA_MU = Shortcut(e_separated, e_separated_via_mu, e_via_mu, nodes=4)
