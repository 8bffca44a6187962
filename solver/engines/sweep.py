"""The `sweep` engine: it tries every value, with no solver and no clauses. It leaves no proof."""

from pathlib import Path

from upton.solver.engines.budget import Answer, Budget
from upton.solver.engines.sweeping.search import Sweep
from upton.solver.translation.formula import Formula

TRUSTS = "enumeration, with no proof checked"


def decide(formula: Formula, budget: Budget, keep: Path | None = None) -> Answer:
    support = formula.circuit.supports([formula.root])[abs(formula.root)]
    inputs = [number for number in formula.inputs if support >> number & 1]
    for codes in Sweep(formula.circuit, budget.charge).solutions([formula.root], inputs):
        first = codes[0].tolist()
        return Answer(frozenset(n for i, n in enumerate(inputs) if first[i // 64] >> i % 64 & 1))
    return Answer(None)
