"""Contracts about separation: is `b` separated from `a`, given `given`?"""

from upton.core.mixed import separation as core
from upton.encodings.graphs import separation as definitions
from upton.proofs.regress.contract import Ends, Graphs, Optional, contract, implements
from upton.proofs.regress.inputs.kinds import MIXED
from upton.proofs.regress.tables import Bits, tabulate


@contract(MIXED)
def d_separation(g: Graphs, a: Ends, b: Ends, given: Optional) -> Bits:
    """With bidirected edges, this is m-separation."""
    return tabulate(definitions.d_separated, g, a, b, given)


@contract(MIXED)
def sigma_separation(g: Graphs, a: Ends, b: Ends, given: Optional) -> Bits:
    return tabulate(definitions.sigma_separated, g, a, b, given)


@contract(MIXED, overlap=True)
def mu_separation(g: Graphs, a: Ends, b: Ends, given: Optional) -> Bits:
    return tabulate(definitions.mu_separated, g, a, b, given)


@contract(MIXED, overlap=True)
def e_separation(g: Graphs, a: Ends, b: Ends, given: Optional) -> Bits:
    return tabulate(definitions.e_separated, g, a, b, given)


# Each is tried on all that it takes, and on a narrower domain that is exhausted on more nodes.
core_d = implements(d_separation, overlap=True)(core.d_separated)
core_d_on_dags = implements(d_separation, graphs="dag")(core.d_separated)
core_sigma = implements(sigma_separation, overlap=True)(core.sigma_separated)
core_sigma_loopless = implements(sigma_separation, graphs="loopless")(core.sigma_separated)
core_mu = implements(mu_separation)(core.mu_separated)
core_mu_on_dgs = implements(mu_separation, graphs="dg", single=True)(core.mu_separated)
core_e = implements(e_separation)(core.e_separated)
core_e_on_dgs = implements(e_separation, graphs="dg", single=True)(core.e_separated)
