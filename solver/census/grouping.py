"""Merging graphs that have the same model. Models are always compared in full."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from upton.solver.engines.sweeping.slices import Words

ODD = np.uint64(0xD1342543DE82EF95)


def hashes(models: Words) -> Words:
    mixed = np.zeros(models.shape[1], np.uint64)
    for words in models:
        mixed ^= mixed >> np.uint64(31)
        mixed += words
        mixed *= ODD
    return mixed


@dataclass(frozen=True)
class Groups:
    """Groups of equivalent graphs: for each a column of `models`, a member, and their union."""

    models: Words
    members: Words
    unions: Words

    def __len__(self) -> int:
        return len(self.members)

    @classmethod
    def joined(cls, parts: Iterable[Groups]) -> Groups:
        columns = zip(*((x.models, x.members, x.unions) for x in parts), strict=True)
        return cls(*(np.concatenate(column, axis=-1) for column in columns))

    def thinned(self) -> Groups:
        """Quickly merge nearly all groups of one model: those that their hash puts side by side."""
        places = np.uint64((1 << len(self).bit_length()) - 1)
        keys = hashes(self.models) & ~places | np.arange(len(self), dtype=np.uint64)
        keys.sort()
        return self._merge_neighbours((keys & places).view(np.int64))

    def merged(self) -> Groups:
        """One group for each model."""
        few = self.thinned()
        return few._merge_neighbours(np.lexsort(few.models))

    def _merge_neighbours(self, order: NDArray[np.int64]) -> Groups:
        differs = np.zeros(len(self), np.bool_)
        differs[:1] = True
        for words in self.models:
            ordered = words.take(order)
            differs[1:] |= ordered[1:] != ordered[:-1]
        starts = np.flatnonzero(differs)
        return Groups(
            self.models.take(order[starts], axis=1),
            np.maximum.reduceat(self.members.take(order), starts),
            np.bitwise_or.reduceat(self.unions.take(order), starts),
        )
