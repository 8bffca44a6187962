"""When a graph represents a DAG."""

from upton.proofs.mpdag.terms import is_potential_sink, oriented_by, potential_sinks
from upton.solver.language.claim import Reduction, claim
from upton.solver.language.kinds import DAG, PDAG
from upton.solver.language.quantifiers import exists, for_all
from upton.solver.language.sequences import Order
from upton.solver.language.sets import Node, NodeSet
from upton.solver.language.values import Truth, implies
from upton.solver.language.vocabulary.pdags import is_extendable, represents


@claim(source="Dor and Tarsi, consistent extensions")
def sink_removal(order: Order, g: PDAG, left: NodeSet) -> Truth:
    """Whichever potential sinks are chosen, a run that removes every node builds a represented
    DAG, and a run that gets stuck shows that there is none.

    A full run removes the nodes in reverse `order`, and points each node's edges at it. A run is
    stuck when the nodes `left` hold no potential sink. Every DAG on the skeleton comes from an
    order, so the second half rules them all out.
    """
    ahead = order.forward
    succeeds = for_all(Node, lambda v: is_potential_sink(g, v, ahead.parents(v)))
    stuck = ~left.is_empty & potential_sinks(g, left).is_empty
    represented = represents(g, oriented_by(g, order))
    return implies(succeeds, represented) & implies(stuck, ~represented)


@claim(source="Guo and Perković, Section 2", reduction=Reduction(sink_removal, 5))
def pdag_extendable(g: PDAG) -> Truth:
    """The sink-removal test accepts a PDAG exactly when it represents a DAG.

    Every run of the test either removes all the nodes or gets stuck, so this follows from
    `sink-removal`, which has no inner quantifier over DAGs.
    """
    return is_extendable(g) == exists(DAG, lambda d: represents(g, d))
