"""Closing a PDAG under Meek's rules."""

from collections.abc import Iterable

from upton.core.errors import InputError
from upton.core.formats.interchange import as_graph
from upton.core.graph import Graph
from upton.core.mpdag.draft import Draft
from upton.core.mpdag.extension import extending_arrows
from upton.core.mpdag.rules import RULES, close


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
    return closed_draft(g, numbers).graph()


def closed_draft(g: Graph, numbers: tuple[int, ...] = (1, 2, 3, 4)) -> Draft:
    draft = Draft(g)
    extending_arrows(draft)
    close(draft, numbers)
    return draft
