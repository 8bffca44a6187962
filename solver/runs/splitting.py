"""Choosing the cases of a hard formula.

A case fixes some inputs. Nothing here is trusted: whichever cases are chosen, the formula that
says one is missing is then refuted like any other.
"""

from collections.abc import Sequence

from upton.encodings.logic.circuit import Bit, every, mask_of
from upton.solver.engines.budget import Budget
from upton.solver.engines.cadical import cadical
from upton.solver.translation.formula import Cube, Formula
from upton.solver.translation.grounding import Grounding

# A group that is begun is finished if that makes no more than this many times the cases wanted.
OVERSHOOT = 6
# Conditions on all the inputs would be the whole formula, so the last group is cut short.
LAST_INPUTS = 20


def split(
    formula: Formula, groups: Sequence[Sequence[Bit]], wanted: int, budget: Budget
) -> list[Cube]:
    """About `wanted` cases. Inputs are fixed in the order given, by whole groups if possible."""
    cubes: list[Cube] = [()]
    fixed: list[Bit] = []
    for group in [*groups[:-1], *(last[:LAST_INPUTS] for last in groups[-1:])]:
        if 2 * len(cubes) > wanted:
            break
        fixed += group
        enough: list[Cube] = []
        with cadical() as solver:
            solver.add(Grounding(_conditions_on(formula, fixed)).clauses())
            for number in group:
                longer = [(*cube, bit) for cube in cubes for bit in (number, -number)]
                cubes = [cube for cube in longer if solver.solve(budget, cube)]
                enough = enough or (cubes if len(cubes) >= wanted else [])
                if len(cubes) > OVERSHOOT * wanted:
                    return enough
    return cubes


def _conditions_on(formula: Formula, inputs: Sequence[Bit]) -> Formula:
    """The conjuncts of `formula` that speak of these inputs alone."""
    supports, others = formula.circuit.supports([formula.root]), ~mask_of(inputs)
    with formula.circuit.twin().building() as circuit:
        root = every(x for x in circuit.conjuncts(formula.root) if not supports[abs(x)] & others)
    return Formula.of(circuit, root, formula.inputs)
