"""The model under which the two halves of a split of IDGraphs have different effects.

Source: Guo and Perković, "Minimal Enumeration of All Possible Total Effects in a Markov
Equivalence Class", proof of Theorem 3.
"""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise, takewhile

from upton.core.graph import Edge, Graph, Name
from upton.proofs.algebra.linear import LinearModel, standardised

# No node has more than two parents, so they explain at most 4/9 of its variance.
COEFFICIENT = Fraction(1, 3)


def model_edges(path: Sequence[Name], shields: int) -> list[Edge]:
    """The edges of the model on the path A, V1, ..., Y, where A points to `shields` nodes from V2.

    With no shield they run along the path; otherwise the first is turned to A ← V1.
    """
    a, first, *rest = path
    onward = list(pairwise(path[1:]))
    return [(first, a) if shields else (a, first), *onward, *((a, v) for v in rest[:shields])]


def splitting_edges(g: Graph, path: Sequence[Name]) -> list[Edge]:
    """The edges of the model for a shortest offending path of `g`."""
    shields = len(list(takewhile(lambda v: g.adjacent(path[0], v), path[2:])))
    return model_edges(path, shields)


def splitting_model(g: Graph, path: Sequence[Name]) -> LinearModel:
    """A standardised rational model on the nodes of `g`, for one of its shortest offending paths.

    It is consistent with every DAG of `g`, and the effect of the path's first node on its last
    depends on the direction of the first edge. The nodes off the path are independent noise.

    >>> model = splitting_model(Graph("a -- m; m -- y"), ["a", "m", "y"])
    >>> model.effects(["a"], "y")
    {'a': Fraction(1, 9)}
    """
    return standardised(g.nodes, dict.fromkeys(splitting_edges(g, path), COEFFICIENT))
