"""Words for paths, written from other words.

Source: Guo and Perković, "Minimal Enumeration of All Possible Total Effects in a Markov
Equivalence Class", Section 2.
"""

from upton.solver.language.graphs import AnyGraph
from upton.solver.language.quantifiers import for_all
from upton.solver.language.sequences import Path
from upton.solver.language.sets import Node, NodeSet
from upton.solver.language.values import Truth, implies


def is_path(g: AnyGraph, p: Path) -> Truth:
    """Each node of `p` is adjacent in `g` to the next."""
    step = Path._take(p).arrows
    return for_all(Node, Node, lambda u, v: implies(step.has_directed(u, v), g.adjacent(u, v)))


def is_possibly_causal(g: AnyGraph, p: Path) -> Truth:
    """`p` is a path of `g`, and no arrow leads from any of its nodes to an earlier one."""
    forward = Path._take(p).forward
    return is_path(g, p) & for_all(Node, lambda v: g.parents(v).isdisjoint(forward.children(v)))


def is_unshielded(g: AnyGraph, p: Path) -> Truth:
    """No node of `p` is adjacent in `g` to the next but one."""
    step = Path._take(p).arrows
    return for_all(
        Node, Node, lambda u, w: implies(w <= step.children(step.children(u)), ~g.adjacent(u, w))
    )


def is_offending(g: AnyGraph, p: Path, treatment: NodeSet, outcome: NodeSet) -> Truth:
    """`p` is a proper possibly causal path from treatment to outcome, and its first edge is
    undirected."""
    proper = (Path._take(p).nodes & treatment == p.first) & (p.last <= outcome)
    return proper & is_possibly_causal(g, p) & g.has_undirected(p.first, p.second)
