"""Symmetry breaking: of the relabellings of a solution, ask only for the last in dictionary order.

This is sound because a claim cannot tell labels apart, so its solutions come in whole orbits, and
the last member of an orbit is not before its image under any swap of two nodes. Nodes and sets are
compared first. Once a case fixes them, the conditions for swaps that move them fold away, and what
is left breaks exactly the swaps that fix the case.
"""

from collections.abc import Sequence
from itertools import combinations, islice
from typing import Any

from upton.encodings.graphs.structures import bits_of
from upton.encodings.logic.circuit import Bit, every
from upton.encodings.logic.counting import not_before

# Comparing a prefix is sound too, and later bits hardly ever decide.
COMPARED_BITS = 60


def last_of_its_orbit(structures: Sequence[Any], size: int) -> Bit:
    plain = [bit for structure in structures for bit in bits_of(structure)]
    conditions: list[Bit] = []
    for u, v in combinations(range(size), 2):
        order = list(range(size))
        order[u], order[v] = v, u
        swapped = [bit for structure in structures for bit in bits_of(structure, order)]
        # A pair that was compared before, either way round, is known to be tied.
        pairs: dict[frozenset[Bit], tuple[Bit, Bit]] = {}
        for left, right in zip(plain, swapped, strict=True):
            if left != right:
                pairs.setdefault(frozenset((left, right)), (left, right))
        conditions += not_before(islice(pairs.values(), COMPARED_BITS))
    return every(conditions)
