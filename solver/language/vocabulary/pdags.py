"""Words for partially directed graphs."""

from collections.abc import Callable, Iterable

from upton.core.graph import Graph
from upton.core.mpdag import closure, extension, kinds, steps
from upton.core.mpdag import cpdag as classes
from upton.core.mpdag.errors import NoDagError
from upton.encodings.graphs import pdags
from upton.solver.language.concept import concept
from upton.solver.language.graphs import AnyGraph
from upton.solver.language.values import Reason, Truth


def _closure_or_same(g: Graph, *, rules: Iterable[int] = pdags.ALL_RULES) -> Graph:
    return closure.meek_closure(g, rules=rules) if extension.is_extendable(g) else g


def _forced_or_none(g: Graph, *, rules: Iterable[int] = pdags.ALL_RULES) -> Graph:
    return steps.forced_arrows(g, rules=rules) if kinds.is_pdag(g) else g.rewired()


def _on_dags(algorithm: Callable[[Graph], Graph]) -> Callable[[Graph], Graph]:
    return lambda g: algorithm(g) if kinds.is_dag(g) else g


def _extension_or_obstacle(g: Graph) -> Reason:
    try:
        return Reason(f"it represents {extension.extension(g)}")
    except NoDagError as error:
        return Reason(str(error))


is_dag = concept(Truth, pdags.is_dag, kinds.is_dag)
is_pdag = concept(Truth, pdags.is_pdag, kinds.is_pdag)
is_mpdag = concept(Truth, pdags.is_mpdag, kinds.is_mpdag)
is_cpdag = concept(Truth, pdags.is_cpdag, kinds.is_cpdag)
represents = concept(Truth, pdags.represents, kinds.represents)
is_extendable = concept(
    Truth, pdags.passes_sink_removal, extension.is_extendable, why=_extension_or_obstacle
)
meek_closure = concept(
    AnyGraph, pdags.meek_closure, closure.meek_closure, in_claims=_closure_or_same
)
forced_arrows = concept(
    AnyGraph, pdags.forced_arrows, steps.forced_arrows, in_claims=_forced_or_none
)
pattern = concept(AnyGraph, pdags.pattern, classes.pattern, in_claims=_on_dags(classes.pattern))
cpdag = concept(AnyGraph, pdags.cpdag, classes.cpdag, in_claims=_on_dags(classes.cpdag))
