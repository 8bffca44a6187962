"""The `smt` engine: z3 on the same gates, as a second opinion. It leaves no proof."""

from pathlib import Path

import z3

from upton.encodings.logic.circuit import Bit
from upton.solver.engines.budget import Answer, Budget, Undecided
from upton.solver.engines.expansion import Expansion, Model
from upton.solver.translation.formula import Formula
from upton.solver.translation.grounding import Grounding

TRUSTS = "z3, with no proof checked"
NO_TIMEOUT_MILLISECONDS = 2**32 - 1


def decide(formula: Formula, budget: Budget, keep: Path | None = None) -> Answer:
    context = z3.Context()
    solver = z3.SolverFor("QF_FD", ctx=context)
    declared: set[int] = set()

    def ground(grounding: Grounding) -> Model | None:
        gates, facts = grounding.news()
        used = {abs(x) for group in (*facts, *((n, *xs) for n, xs in gates)) for x in group}
        solver.from_string(
            "".join(f"(declare-const b{n} Bool)" for n in sorted(used - declared))
            + "".join(f"(assert (= b{abs(bit)} (and {_terms(xs)})))" for bit, xs in gates)
            + "".join(f"(assert (or {_terms(fact)}))" for fact in facts)
        )
        declared.update(used)
        budget.charge()
        solver.set(timeout=int(min(budget.seconds_left * 1000 + 1, NO_TIMEOUT_MILLISECONDS)))
        outcome = solver.check()
        if outcome == z3.unsat:
            return None
        if outcome == z3.unknown:
            budget.charge()
            if "interrupted" in solver.reason_unknown() or "canceled" in solver.reason_unknown():
                raise KeyboardInterrupt
            raise Undecided(f"z3 gave up: {solver.reason_unknown()}")
        model = solver.model()
        return lambda n: bool(z3.is_true(model.eval(z3.Bool(f"b{n}", context))))

    expansion = Expansion(formula, budget)
    solution = expansion.solve(ground)
    statistics = solver.statistics()
    effort = sum(value for key, value in statistics if key.endswith("conflicts"))
    return Answer(solution, tuple(expansion.grounding.instances), effort)


def _terms(bits: tuple[Bit, ...]) -> str:
    return " ".join(f"b{bit}" if bit > 0 else f"(not b{-bit})" for bit in bits)
