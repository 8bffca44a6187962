"""Words for separation, and for graphs that separate alike."""

from collections.abc import Callable
from functools import partial
from typing import Any

from upton.core.errors import suggestion
from upton.core.graph import Graph
from upton.core.mixed import separation as algorithms
from upton.encodings.graphs import separation as definitions
from upton.encodings.graphs import via_mu
from upton.solver.language.concept import Concept, concept
from upton.solver.language.errors import Misuse
from upton.solver.language.graphs import AnyGraph
from upton.solver.language.quantifiers import for_all
from upton.solver.language.sets import Node, NodeSet
from upton.solver.language.values import Reason, Truth

SEPARATIONS: dict[str, Concept[Truth, bool]] = {}


def _open_walk(name: Any, g: Graph, a: Any, b: Any, given: Any) -> Reason | None:
    walk = algorithms.open_walk(g, a, b, given, separation=name)
    return None if walk is None else Reason(f"the walk {walk} is open", g, walk, given)


def _separation(
    name: str, definition: Callable[..., Any], algorithm: Callable[..., bool]
) -> Concept[Truth, bool]:
    SEPARATIONS[name] = concept(Truth, definition, algorithm, why=partial(_open_walk, name))
    return SEPARATIONS[name]


d_separated = _separation("d", definitions.d_separated, algorithms.d_separated)
sigma_separated = _separation("sigma", definitions.sigma_separated, algorithms.sigma_separated)
mu_separated = _separation("mu", definitions.mu_separated, algorithms.mu_separated)
e_separated = _separation("e", definitions.e_separated, algorithms.e_separated)
e_separated_via_mu = concept(
    Truth, via_mu.e_separated_via_mu, algorithms.e_separated, why=partial(_open_walk, "e")
)


def same_separations(
    g: AnyGraph, h: AnyGraph, *, separation: str = "e", near: tuple[Node, NodeSet] | None = None
) -> Truth:
    """`g` and `h` separate the same pairs of single nodes, given the same sets.

    `near` is a target and a conditioning set; the solver tries those most like them first.
    """
    if separation not in SEPARATIONS:
        raise Misuse(
            f"no separation is called {separation!r}.{suggestion(separation, SEPARATIONS)}"
        )
    separated = SEPARATIONS[separation]

    def agree(target: Node, given: NodeSet) -> Truth:
        return for_all(
            Node,
            lambda source: (
                separated(g, source, target, given) == separated(h, source, target, given)
            ),
        )

    return for_all(Node, NodeSet, agree, near=near)
