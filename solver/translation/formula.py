"""A question for an engine: can these inputs make this bit true?"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from hashlib import sha256

from upton.encodings.logic.circuit import Bit, Circuit, both, constant, fresh
from upton.encodings.logic.substitution import copy

# Input bits that are all true in one case.
Cube = tuple[Bit, ...]

FIRST_INPUT = 2


@dataclass(frozen=True)
class Formula:
    """Plain data, so that a worker needs none of the claim's code. The inputs come first."""

    circuit: Circuit
    root: Bit
    inputs: range

    @classmethod
    def of(
        cls,
        source: Circuit,
        root: Bit,
        inputs: Sequence[Bit],
        fixed: Mapping[Bit, Bit] | None = None,
    ) -> Formula:
        """A copy of the gates under `root`, with the `fixed` inputs replaced by constants."""
        with Circuit().building() as circuit:
            values = {old: fresh() for old in inputs} | dict(fixed or {})
            [root] = copy(source, [root], values)
        return cls(circuit, root, range(FIRST_INPUT, FIRST_INPUT + len(inputs)))

    def case(self, cube: Cube) -> Formula:
        fixed = {abs(bit): constant(bit > 0) for bit in cube}
        case = Formula.of(self.circuit, self.root, self.inputs, fixed)
        with case.circuit.building():
            return Formula(case.circuit, both(case.root, *cube), case.inputs)

    def translate(self, true_inputs: Iterable[Bit], inputs: Sequence[Bit]) -> frozenset[Bit]:
        """A solution, in terms of the inputs that the formula was made from."""
        return frozenset(inputs[bit - FIRST_INPUT] for bit in true_inputs)

    def fingerprint(self) -> str:
        return sha256(repr((self.circuit.gates, self.root)).encode()).hexdigest()
