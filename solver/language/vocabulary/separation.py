"""Words for separation, and for graphs that separate alike."""

from functools import partial, wraps
from typing import Any, cast

from upton.core.graph import Graph
from upton.core.mixed import separation as algorithms
from upton.encodings.graphs import separation as definitions
from upton.encodings.graphs import via_mu
from upton.solver.language.concept import Concept, concept
from upton.solver.language.graphs import AnyGraph
from upton.solver.language.quantifiers import for_all
from upton.solver.language.sets import Node, NodeSet
from upton.solver.language.values import Reason, Truth


def _open_walk(name: Any, g: Graph, a: Any, b: Any, given: Any) -> Reason | None:
    walk = algorithms.open_walk(g, a, b, given, separation=name)
    return None if walk is None else Reason(f"the walk {walk} is open", g, walk, given)


# A criterion becomes a word by having a function of this name on both sides.
SEPARATIONS: dict[str, Concept[Truth, bool]] = {
    name: concept(
        Truth,
        getattr(definitions, f"{name}_separated"),
        getattr(algorithms, f"{name}_separated"),
        why=partial(_open_walk, name),
    )
    for name in algorithms.CRITERIA
}
d_separated = SEPARATIONS["d"]
sigma_separated = SEPARATIONS["sigma"]
mu_separated = SEPARATIONS["mu"]
e_separated = SEPARATIONS["e"]
e_separated_via_mu = concept(
    Truth, via_mu.e_separated_via_mu, algorithms.e_separated, why=partial(_open_walk, "e")
)


@wraps(algorithms.separated)
def _separated(*question: Any, separation: str, **named: Any) -> Any:
    algorithms.criterion(separation)
    return SEPARATIONS[separation](*question, **named)


separated = cast(Concept[Truth, bool], _separated)


def same_separations(
    g: AnyGraph, h: AnyGraph, *, separation: str = "e", near: tuple[Node, NodeSet] | None = None
) -> Truth:
    """`g` and `h` separate the same pairs of single nodes, given the same sets.

    `near` is a target and a conditioning set; the solver tries those most like them first.
    """

    def agree(target: Node, given: NodeSet) -> Truth:
        return for_all(
            Node,
            lambda source: (
                separated(g, source, target, given, separation=separation)
                == separated(h, source, target, given, separation=separation)
            ),
        )

    return for_all(Node, NodeSet, agree, near=near)
