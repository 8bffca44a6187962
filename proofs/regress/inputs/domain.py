"""The inputs on which a function is held to its contract: graphs first, then node sets."""

from dataclasses import dataclass
from itertools import product

import numpy as np
from numpy.random import Generator

from upton.proofs.regress.inputs.kinds import KINDS, KindName
from upton.proofs.regress.tables import ARROW, LINE, Bits, either_way

Batch = tuple[Bits, ...]

# Rounds of drawing, after which a size is taken to have no more inputs.
DRAWS = 20


@dataclass(frozen=True)
class Domain:
    kind: KindName
    graphs: tuple[str, ...]
    # The sets that need a member, then those that may be empty.
    ends: tuple[str, ...] = ()
    optional: tuple[str, ...] = ()
    overlap: bool = False
    # Each of `ends` is one node.
    single: bool = False

    @property
    def sets(self) -> tuple[str, ...]:
        return self.ends + self.optional

    def admits(self, batch: Batch) -> Bits:
        count = len(self.graphs)
        admitted = [KINDS[self.kind].admits(graphs) for graphs in batch[:count]]
        if self.sets:
            admitted.append(self._fit(np.stack(batch[count:], axis=1)))
        result: Bits = np.logical_and.reduce(admitted)
        return result

    def _fit(self, sets: Bits) -> Bits:
        sizes = sets.sum(axis=2)
        ends = sizes[:, : len(self.ends)]
        fit: Bits = (ends == 1 if self.single else ends >= 1).all(axis=1)
        if not self.overlap:
            fit &= (sets.sum(axis=1) <= 1).all(axis=1) & (sizes < sets.shape[2]).all(axis=1)
        return fit

    def questions(self, graphs: Bits) -> Batch:
        """All that can go with a first graph, given all the graphs of its size."""
        if not self.sets:
            return (graphs,) * (len(self.graphs) - 1)
        roles = [x for x in product((0, 1), repeat=len(self.sets)) if self.overlap or sum(x) <= 1]
        sets = np.array(list(product(roles, repeat=graphs.shape[-1])), np.bool_).swapaxes(1, 2)
        return tuple(sets[self._fit(sets)].swapaxes(0, 1))

    def sample(self, rng: Generator, count: int, size: int) -> Batch:
        """`count` random inputs, which may repeat; fewer if they are hard to come by."""
        drawn: list[Batch] = []
        while len(drawn) < DRAWS and sum(len(batch[0]) for batch in drawn) < count:
            first = KINDS[self.kind].sample(rng, 2 * count, size)
            others = [self._near(rng, first) for _ in self.graphs[1:]]
            batch = (first, *others, *self._random_sets(rng, len(first), size))
            admitted = self.admits(batch)
            drawn.append(tuple(part[admitted] for part in batch))
        return tuple(np.concatenate(parts)[:count] for parts in zip(*drawn, strict=True))

    def _near(self, rng: Generator, graphs: Bits) -> Bits:
        """Unrelated graphs are never equivalent, so these differ by an edge or two, if at all."""
        count, size = len(graphs), graphs.shape[-1]
        changes = rng.random(graphs.shape) < 0.7 / size**2
        changes[:, LINE:] = either_way(np.triu(changes[:, LINE:]))
        turned = graphs[:, ARROW] & (rng.random((count, size, size)) < 0.7 / size)
        changes[:, ARROW] |= either_way(turned)
        near: Bits = graphs ^ (changes & KINDS[self.kind].possible(size))
        return near

    def _random_sets(self, rng: Generator, count: int, size: int) -> list[Bits]:
        def some(share: float) -> Bits:
            return rng.random((count, size)) < rng.uniform(0, share, (count, 1))

        places = rng.random((count, size)).argsort(axis=1)
        sets = [places == i for i in range(len(self.ends))] + [some(0) for _ in self.optional]
        may_meet = self.overlap & (rng.random((count, 1)) < 0.5)
        if self.ends:
            sets[0] = np.where(may_meet, rng.permuted(sets[0], axis=1), sets[0])
        for i in range(len(self.ends) if self.single else 0, len(sets)):
            free = may_meet | ~np.logical_or.reduce(sets)
            sets[i] = sets[i] | (some(1 / size if i < len(self.ends) else 1.2) & free)
        return sets
