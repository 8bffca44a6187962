"""Closing a PDAG under Meek's rules."""

from collections.abc import Iterable

from upton.core.errors import InputError
from upton.core.formats.interchange import as_graph
from upton.core.graph import Graph
from upton.core.mpdag.draft import Arrow, Draft
from upton.core.mpdag.errors import NoDagError
from upton.core.mpdag.obstruction import contradiction, obstruction
from upton.core.mpdag.order import check_pdag
from upton.core.mpdag.rules import RULES, close
from upton.core.mpdag.sinks import remove_sinks


def meek_closure(g: Graph | str, *, rules: Iterable[int] = (1, 2, 3, 4)) -> Graph:
    """Orient edges by Meek's rules until none applies.

    With all four rules, this orients exactly the edges that have one direction in every DAG that
    `g` represents, and the result is an MPDAG. Raises NoDagError if `g` represents no DAG.

    >>> meek_closure(Graph("a -> b; b -- c"))
    Graph('a -> b; b -> c')

    Source: Meek, "Causal Inference and Causal Explanation with Background Knowledge".
    """
    g = as_graph(g)
    numbers = tuple(rules)
    for number in numbers:
        if number not in RULES:
            raise InputError(f"Meek's rules are numbered 1 to 4; there is no rule {number!r}.")
    draft = closed_draft(g)
    if set(numbers) != set(RULES):
        draft.undo(0)
        close(draft, numbers)
    return draft.graph()


def closed_draft(g: Graph) -> Draft:
    """The MPDAG of a PDAG, or NoDagError."""
    return closed_and_extended(g)[0]


def closed_and_extended(g: Graph) -> tuple[Draft, list[Arrow]]:
    """The MPDAG of a PDAG, and arrows that turn it into one of its DAGs; or NoDagError."""
    check_pdag(g)
    draft = Draft(g)
    if not len(g.lines):
        return draft, []
    close(draft)
    rest = None if contradiction(draft) else remove_sinks(draft, draft.loose_nodes())
    if rest is None:
        raise NoDagError(f"The graph represents no DAG: {obstruction(draft)}.")
    return draft, rest
