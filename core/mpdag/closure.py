"""Closing a PDAG under Meek's rules."""

from collections.abc import Iterable

from upton.core.formats.interchange import as_graph
from upton.core.graph import Graph
from upton.core.mpdag.cpdag import compelled_arrows, keeping
from upton.core.mpdag.draft import Draft
from upton.core.mpdag.extension import ordered_extension
from upton.core.mpdag.rules import close, rule_numbers


def meek_closure(g: Graph | str, *, rules: Iterable[int] | None = None) -> Graph:
    """Orient edges by Meek's rules until none applies.

    This orients exactly the edges that have one direction in every DAG that `g` represents, and
    the result is an MPDAG. `rules`, such as `(1, 2, 3)`, applies only those. Raises NoDagError if
    `g` represents no DAG.

    >>> meek_closure(Graph("a -> b; b -- c"))
    Graph('a -> b; b -> c')

    Source: Meek, "Causal Inference and Causal Explanation with Background Knowledge".
    """
    g = as_graph(g)
    if rules is None:
        return _mpdag(g)
    numbers = rule_numbers(rules)
    ordered_extension(g)
    draft = Draft(g)
    close(draft, numbers)
    return draft.graph()


def closed_draft(g: Graph) -> Draft:
    return Draft(_mpdag(g))


def _mpdag(g: Graph) -> Graph:
    """The MPDAG of a PDAG, or NoDagError.

    All its DAGs have one CPDAG, which any one of them gives in linear time. The rules are then
    needed only if `g` has an arrow that the CPDAG lacks.
    """
    dag, order = ordered_extension(g)
    if not len(g.lines):
        return g
    kept = compelled_arrows(dag, order)
    has_knowledge = not kept[: len(g.arrows)].all()
    kept[: len(g.arrows)] = True
    if not has_knowledge:
        return keeping(dag, kept)
    draft = Draft(keeping(dag, kept))
    close(draft)
    return draft.graph()
