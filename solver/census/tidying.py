"""Relabelling models, so that classes which differ only in their labels meet.

A node's *score* counts the connected triples in which it plays each part. A model is *tidy* if the
scores rise with the labels. Scores follow their nodes under relabelling, so models that are
relabellings of one another have the same tidy relabellings: at least one, and seldom more.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from upton.solver.census.grouping import Groups
from upton.solver.census.space import Space
from upton.solver.engines.sweeping.slices import LANES, Words, to_codes, to_slices


def moved(codes: Words, places: Sequence[int]) -> Words:
    """Columns of codes, with each digit i taken to `places[i]`."""
    return to_codes(to_slices(codes)[np.argsort(places)], codes.shape[1])


class Tidying:
    def __init__(self, space: Space) -> None:
        triples = space.triples
        self._labels = space.relabellings
        self._edges = [space.moved_edges(label) for label in self._labels]
        self._triples = list(space.moved_triples())

        def parts(v: int) -> Iterator[Words]:
            roles = [(a == v == b, a == v, b == v, v in c) for a, b, c in triples]
            for plays in zip(*roles, strict=True):
                digits = np.pad(plays, (0, -len(plays) % LANES))
                yield np.packbits(digits, bitorder="little").view("<u8")[:, None]

        self._parts = [list(parts(v)) for v in range(space.nodes)]

    def tidied(self, groups: Groups) -> Groups:
        """Every tidy relabelling of each group."""
        return Groups.joined(
            Groups(
                models,
                moved(groups.members[None, chosen], self._edges[label])[0],
                moved(groups.unions[None, chosen], self._edges[label])[0],
            )
            for label, chosen, models in self._images(groups.models)
        )

    def orbit_sizes(self, tidy: Words) -> Words:
        """How many relabellings each tidy model has; 0 for all but the first of each orbit."""
        symmetries = np.zeros(tidy.shape[1], np.uint64)
        first = np.ones(tidy.shape[1], np.bool_)
        for _, chosen, images in self._images(tidy):
            tied = np.ones(len(chosen), np.bool_)
            for own, image in zip(tidy.take(chosen, axis=1), images, strict=True):
                first[chosen] &= ~(tied & (image < own))
                tied &= image == own
            symmetries[chosen] += tied
        return np.uint64(len(self._labels)) // symmetries * first

    def _images(self, models: Words) -> Iterator[tuple[int, NDArray[np.intp], Words]]:
        """For each relabelling: the models that it makes tidy, and what they become."""
        scores = np.zeros((len(self._parts), models.shape[1]), np.uint64)
        for score, parts in zip(scores, self._parts, strict=True):
            for part in parts:
                score <<= np.uint64(16)
                score += np.bitwise_count(models & part).sum(axis=0, dtype=np.uint16)
        at_most = scores[:, None] <= scores[None, :]
        for place, label in enumerate(self._labels):
            rising = np.ones(models.shape[1], np.bool_)
            for u, v in pairwise(np.argsort(label)):
                rising &= at_most[u, v]
            if len(chosen := np.flatnonzero(rising)):
                yield place, chosen, moved(models.take(chosen, axis=1), self._triples[place])
