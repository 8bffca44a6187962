"""The formula that says a case is missing."""

from collections.abc import Iterable, Sequence

from upton.encodings.logic.circuit import Bit, both, every, mask_of, some
from upton.solver.translation.formula import Cube, Formula


def conditions_on(formula: Formula, inputs: Iterable[Bit]) -> Formula:
    """The conjuncts of `formula` that speak of these inputs alone. The formula implies them."""
    circuit, others = formula.circuit, ~mask_of(set(inputs))
    supports = circuit.supports([formula.root])
    # Gates are added to a copy: the numbering of the original must not depend on what was asked.
    scratch = circuit.twin()
    with scratch.building():
        root = every(x for x in circuit.conjuncts(formula.root) if not supports[abs(x)] & others)
    return Formula.of(scratch, root, formula.inputs)


def uncovered(formula: Formula, cubes: Sequence[Cube]) -> Formula:
    """If this has no solution, every solution of `formula` falls in one of the cases."""
    conditions = conditions_on(formula, (abs(bit) for cube in cubes for bit in cube))
    with conditions.circuit.building():
        root = both(conditions.root, -some(map(every, cubes)))
    return Formula(conditions.circuit, root, conditions.inputs)
