"""Lazy expansion: add an instance of a quantifier only when a solution violates it.

A solution stands once no quantifier that it takes to be true has a counterexample. Each round adds
an instance that the last solution violated, and there are finitely many, so the loop ends.
"""

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass

import numpy as np

from upton.encodings.logic.circuit import FALSE, Bit, Circuit, ForAll, constant
from upton.encodings.logic.evaluation import columns, evaluate
from upton.solver.engines.budget import Budget
from upton.solver.engines.cadical import cadical
from upton.solver.translation.formula import Formula
from upton.solver.translation.grounding import Grounding, Instance

Model = Callable[[Bit], bool]

# With no more variables than this, all values of a quantifier are tried at once.
TABLE_VARIABLES = 16


@dataclass(frozen=True)
class Universal:
    gate: ForAll
    cone: list[int]
    free: list[Bit]
    nested: bool

    @classmethod
    def at(cls, circuit: Circuit, number: int) -> "Universal":
        gate = circuit.gates[number]
        assert isinstance(gate, ForAll)
        cone, support = circuit.cone([number])[:-1], circuit.supports([number])[number]
        free = [n for n in cone if circuit.gates[n] is None and support >> n & 1]
        return cls(gate, cone, free, any(isinstance(circuit.gates[n], ForAll) for n in cone))


class Expansion:
    def __init__(self, formula: Formula, budget: Budget) -> None:
        self.grounding = Grounding(formula)
        self._inputs, self._budget = formula.inputs, budget
        self._universals: list[Universal] = []

    def solve(self, ground: Callable[[Grounding], Model | None]) -> frozenset[Bit] | None:
        """The true inputs of a solution. `ground` takes in the news, and solves all it has."""
        while (model := ground(self.grounding)) is not None:
            violated = list(self._violated(model))
            if not violated:
                return frozenset(filter(model, self._inputs))
            for instance in violated:
                self.grounding.add(instance)
        return None

    def _violated(self, model: Model) -> Iterator[Instance]:
        circuit, numbers = self.grounding.circuit, self.grounding.universals
        self._universals += [Universal.at(circuit, n) for n in numbers[len(self._universals) :]]
        for place, universal in enumerate(self._universals):
            if model(numbers[place]):
                small = len(universal.gate.variables) <= TABLE_VARIABLES and not universal.nested
                digits = (self._by_table if small else self._by_solver)(universal, model)
                if digits is not None:
                    yield place, digits

    def _by_table(self, universal: Universal, model: Model) -> str | None:
        gate, width = universal.gate, len(universal.gate.variables)
        inputs = {number: -model(number) for number in universal.free}
        inputs.update(zip(gate.variables, columns(width), strict=True))
        values = evaluate(self.grounding.circuit, universal.cone, inputs)
        failing = values[-gate.body] & ((1 << (1 << width)) - 1)
        if not failing:
            return None
        packed = np.frombuffer(failing.to_bytes((1 << width) // 8 + 1, "little"), np.uint8)
        rows = np.flatnonzero(np.unpackbits(packed, bitorder="little"))
        near = sum((values[bit] & 1) << i for i, bit in enumerate(gate.near))
        nearest = int(rows[np.argmin(np.bitwise_count(rows ^ near))])
        return f"{nearest:0{width}b}"[::-1]

    def _by_solver(self, universal: Universal, model: Model) -> str | None:
        gate = universal.gate
        fixed = {number: constant(model(number)) for number in universal.free}
        formula = Formula.of(self.grounding.circuit, -gate.body, gate.variables, fixed)
        near = [model(abs(bit)) == (bit > 0) for bit in gate.near]
        solution = find(formula, self._budget, near)
        return None if solution is None else "".join("01"[n in solution] for n in formula.inputs)


def solutions(
    formula: Formula, budget: Budget, near: Sequence[bool] = ()
) -> Generator[frozenset[Bit], None, None]:
    """The solutions, one by one. No proof is checked, so their end alone must settle nothing."""
    expansion = Expansion(formula, budget)
    with cadical() as solver:
        if any(near):
            solver.prefer([n if x else -n for n, x in zip(formula.inputs, near, strict=True)])

        def ground(grounding: Grounding) -> Model | None:
            solver.add(grounding.clauses())
            return solver.solve(budget)

        while (solution := expansion.solve(ground)) is not None:
            yield solution
            solver.add([(FALSE, *(-n if n in solution else n for n in formula.inputs))])


def find(formula: Formula, budget: Budget, near: Sequence[bool] = ()) -> frozenset[Bit] | None:
    """The first of `solutions`, if there is one."""
    with closing(solutions(formula, budget, near)) as found:
        return next(found, None)
