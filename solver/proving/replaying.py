"""Replaying the solver's solutions through the algorithms, before anyone sees them."""

from collections.abc import Mapping, Sequence
from math import inf
from typing import Any

from upton.encodings.logic.circuit import Bit, Circuit
from upton.solver.engines.budget import Budget
from upton.solver.language.claim import Claim
from upton.solver.language.errors import Disagreement
from upton.solver.language.reasons import show
from upton.solver.language.statement import Replay, replay
from upton.solver.proving.examples import Example
from upton.solver.translation.goals import Goal


def replayed(claim: Claim, size: int, contents: Mapping[str, Any], seconds: float = inf) -> Replay:
    budget = Budget(seconds)

    def search(circuit: Circuit, root: Bit, inputs: Sequence[Bit]) -> frozenset[Bit] | None:
        # Most replays need no solver, and `upton check` then loads none.
        from upton.solver.engines.sat import satisfy

        return satisfy(circuit, root, inputs, budget)

    return replay(claim, size, contents, search)


def confirmed(goal: Goal, solution: frozenset[Bit], seconds: float) -> Example:
    """Unless the goal is to refute it, the claim must have been shown on the goal's size."""
    statement = goal.statement
    contents = statement.read(solution)
    outcome = replayed(statement.claim, statement.size, contents, seconds)
    premises = [x for i, x in enumerate(outcome.premises) if i not in goal.dropped_premises]
    if outcome.values is None or not all(premises) or outcome.conclusion == goal.refuting:
        values = "; ".join(f"{name} = {show(value)}" for name, value in contents.items())
        raise Disagreement(
            f"the definitions and the algorithms disagree on {values}. "
            "Unless the claim keeps state, is random or has a wrong reduction, "
            "this is a bug in upton"
        )
    return Example(statement.size, outcome.values, outcome.reasons)
