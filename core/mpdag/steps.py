"""Meek's rules, one step at a time."""

from collections.abc import Iterable

from upton.core.formats.interchange import as_graph
from upton.core.graph import Graph
from upton.core.mpdag.draft import Draft
from upton.core.mpdag.order import check_pdag
from upton.core.mpdag.rules import RULES, rule_numbers


def forced_arrows(g: Graph | str, *, rules: Iterable[int] = (1, 2, 3, 4)) -> Graph:
    """The arrows that a single use of one of Meek's rules can add to a PDAG.

    >>> forced_arrows(Graph("a -> b -- c -- d")).directed
    (('b', 'c'),)
    """
    g, numbers = as_graph(g), rule_numbers(rules)
    check_pdag(g)
    draft = Draft(g)
    found = {x for u, v in g.arrows.tolist() for k in numbers for x in RULES[k](draft, u, v)}
    return Graph(nodes=g.nodes, directed=[(g.nodes[a], g.nodes[b]) for a, b in sorted(found)])
