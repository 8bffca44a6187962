"""Words for partially directed graphs."""

from collections.abc import Iterable

from upton.core.graph import Graph
from upton.core.mpdag import closure, extension, kinds
from upton.core.mpdag.errors import NoDagError
from upton.encodings.graphs import pdags
from upton.solver.language.concept import concept
from upton.solver.language.graphs import AnyGraph
from upton.solver.language.values import Reason, Truth


def _closure_or_same(g: Graph, *, rules: Iterable[int] = pdags.ALL_RULES) -> Graph:
    return closure.meek_closure(g, rules=rules) if extension.is_extendable(g) else g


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
