"""Listing every assignment that meets some conditions.

Inputs are added a few at a time, and a condition is tested as soon as all its inputs are there. So
only the n values of a node go on to meet the graphs, and not the 2ⁿ of its inputs. Among conditions
on the same inputs the cheap ones go first, and the dear ones see only what is left.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from upton.core.errors import LimitError
from upton.encodings.logic.circuit import Bit, Circuit, ForAll, Maze, mask_of, operands
from upton.solver.engines.sweeping.assembly import assemble
from upton.solver.engines.sweeping.machine import Program
from upton.solver.engines.sweeping.slices import LANES, Words, to_flags

BATCH = 1 << 16
INPUTS_PER_STAGE = 8
SAMPLE = 1 << 12
# Work is counted in instructions times assignments. Making an assignment costs about this many.
WORK_PER_ASSIGNMENT = 2_000
MAX_WORK = 4e12
# A sweep that was forecast to be within the limit is given up only when this far past it.
OVERRUN = 2
MAX_QUANTIFIED_VALUES = 1 << 22
ADVICE = "Try fewer nodes, or the sat engine."


@dataclass(frozen=True)
class Stage:
    """Combine each code so far with each of `extensions`, and keep those that pass `test`."""

    extensions: Words
    test: Program | None

    def passing(self, codes: Words) -> Words:
        if self.test is None:
            return codes
        passes = to_flags(np.bitwise_and.reduce(self.test.run(codes)), len(codes))
        return codes.compress(passes, axis=0)

    def work(self, count: float) -> float:
        """An instruction on a few assignments takes as long as on a few hundred."""
        return max(count, 8 * LANES) * (WORK_PER_ASSIGNMENT + (self.test.work if self.test else 0))

    def extended(self, codes: Words) -> Words:
        return (codes[:, None] | self.extensions).reshape(-1, codes.shape[1])


class Sweep:
    """Sweeps over one circuit. `tick` is called several times a second, and may raise."""

    def __init__(self, circuit: Circuit, tick: Callable[[], None] = lambda: None) -> None:
        self._circuit, self._tick, self._work = circuit, tick, 0.0
        self._tables: dict[tuple[tuple[Bit, ...], ...], Words] = {}

    def program(self, bits: Sequence[Bit], inputs: Sequence[Bit]) -> Program:
        return assemble(self._circuit, bits, inputs, self._values)

    def solutions(self, conditions: Sequence[Bit], inputs: Sequence[Bit]) -> Iterator[Words]:
        """The assignments that meet all `conditions`, each once, as rows of codes.

        Refuses at once if listing them would take too long.
        """
        blank = np.zeros((1, max(1, -(-len(inputs) // LANES))), np.uint64)
        stages = list(self._stages(conditions, inputs, blank))
        self._check_work(stages, blank)
        stream: Iterator[Words] = iter([blank])
        for stage in stages:
            stream = self._through(stage, stream)
        return stream

    def _through(self, stage: Stage, stream: Iterator[Words]) -> Iterator[Words]:
        rows = stage.test.rows_per_call(BATCH) if stage.test else BATCH
        extended = map(stage.extended, batches(stream, BATCH // len(stage.extensions)))
        for codes in batches(extended, rows):
            self._tick()
            self._work += stage.work(len(codes))
            if self._work > OVERRUN * MAX_WORK:
                raise _too_many()
            if len(codes := stage.passing(codes)):
                yield codes

    def _values(self, conditions: Sequence[Bit], inputs: Sequence[Bit]) -> Words:
        self._tick()
        key = (tuple(conditions), tuple(inputs))
        if key not in self._tables:
            tables = batches(self.solutions(conditions, inputs), MAX_QUANTIFIED_VALUES + 1)
            self._tables[key] = next(tables, np.zeros((0, 1), np.uint64))
        if len(self._tables[key]) > MAX_QUANTIFIED_VALUES:
            raise LimitError(
                f"An inner quantifier has more than {MAX_QUANTIFIED_VALUES:,} values, "
                f"which is the sweep engine's limit. {ADVICE}"
            )
        return self._tables[key]

    def _stages(
        self, conditions: Sequence[Bit], inputs: Sequence[Bit], blank: Words
    ) -> Iterator[Stage]:
        left = list(dict.fromkeys(x for bit in conditions for x in self._circuit.conjuncts(bit)))
        supports, weights = self._circuit.supports(left), _weights(self._circuit, left)
        unset = mask_of(inputs)
        while left or unset:
            needs = (supports[abs(bit)] & unset for bit in left)
            new = min(needs, key=int.bit_count, default=unset)
            digits = [i for i, number in enumerate(inputs) if new >> number & 1][:INPUTS_PER_STAGE]
            unset &= ~mask_of(inputs[i] for i in digits)
            ready = [bit for bit in left if not supports[abs(bit)] & unset]
            left = [bit for bit in left if supports[abs(bit)] & unset]
            extensions = blank
            for digit in digits:
                extensions = np.vstack([extensions, extensions])
                extensions[len(extensions) // 2 :, digit // LANES] |= np.uint64(1 << digit % LANES)
            if not ready:
                yield Stage(extensions, None)
            for _, bits in groupby(sorted(ready, key=weights.__getitem__), weights.__getitem__):
                self._tick()
                yield Stage(extensions, self.program(list(bits), inputs))
                extensions = extensions[:1]

    def _check_work(self, stages: Sequence[Stage], blank: Words) -> None:
        """Follow a sample through the stages. It bears on nothing but whether to refuse."""
        if _at_worst(1.0, stages) <= MAX_WORK:
            return
        random = np.random.default_rng(0)
        sample, count, work = blank, 1.0, 0.0
        for place, stage in enumerate(stages):
            if work + _at_worst(count, stages[place:]) <= MAX_WORK:
                return
            sample, count = stage.extended(sample), count * len(stage.extensions)
            work += stage.work(count)
            if work > MAX_WORK:
                raise _too_many()
            self._tick()
            size = stage.test.rows_per_call(SAMPLE) if stage.test else SAMPLE
            sample = random.choice(sample, min(size, len(sample)), replace=False)
            passing = stage.passing(sample)
            # If none passes, a few of those not drawn still may.
            count *= max(len(passing), count > len(sample)) / len(sample)
            sample = passing if len(passing) else sample


def _too_many() -> LimitError:
    return LimitError(
        "There are too many values for the sweep engine: they take more than its limit of "
        f"{MAX_WORK:.0e} steps. {ADVICE}"
    )


def _at_worst(count: float, stages: Sequence[Stage]) -> float:
    """The work that `count` assignments make if every test is passed."""
    work = 0.0
    for stage in stages:
        count *= len(stage.extensions)
        work += stage.work(count)
    return work


def _weights(circuit: Circuit, bits: Sequence[Bit]) -> dict[Bit, int]:
    """2 for a bit that rests on a quantifier, 1 on a maze, and 0 on neither."""
    weights: dict[int, int] = {}
    for number in circuit.cone(bits):
        gate = circuit.gates[number]
        own = 2 if isinstance(gate, ForAll) else int(isinstance(gate, Maze))
        weights[number] = max([own, *(weights[abs(bit)] for bit in operands(gate))])
    return {bit: weights[abs(bit)] for bit in bits}


def batches(stream: Iterable[Words], size: int) -> Iterator[Words]:
    """The same codes in the same order, `size` at a time but for the last."""
    waiting: list[Words] = []
    count = 0
    for codes in stream:
        waiting.append(codes)
        count += len(codes)
        if count >= size:
            joined, whole = np.concatenate(waiting), count - count % size
            yield from np.split(joined[:whole], whole // size)
            waiting, count = [joined[whole:]], count - whole
    if count:
        yield np.concatenate(waiting)
