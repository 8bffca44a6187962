"""The formula that says a case is missing."""

from collections.abc import Sequence

from upton.encodings.logic.circuit import both, every, some
from upton.solver.translation.formula import Cube, Formula


def uncovered(formula: Formula, cubes: Sequence[Cube]) -> Formula:
    """The solutions of `formula` that fall in none of the cases."""
    with formula.circuit.twin().building() as circuit:
        return Formula(circuit, both(formula.root, -some(map(every, cubes))), formula.inputs)
