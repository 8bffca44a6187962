"""Help with a proof: the premises that it can do without, and all the smallest counterexamples."""

from dataclasses import replace
from itertools import permutations

from upton.encodings.graphs.structures import bits_of
from upton.encodings.logic.circuit import TRUE, Bit
from upton.solver.engines.expansion import solutions
from upton.solver.language.errors import Disagreement
from upton.solver.language.statement import Statement
from upton.solver.proving.examples import Example
from upton.solver.proving.prover import Prover
from upton.solver.proving.replaying import confirmed
from upton.solver.proving.result import Result
from upton.solver.translation.goals import edges


def find_unneeded_premises(prover: Prover, result: Result) -> None:
    """Drop each premise in turn, and for good if the claim still holds on every size."""
    goals = [prover.goal(result.claim, size) for size in range(1, result.nodes + 1)]
    premises, dropped = goals[-1].statement.spelt, frozenset[int]()
    for place in range(len(premises)):
        without = dropped | {place}
        if not any(prover.example(replace(goal, dropped_premises=without)) for goal in goals):
            dropped = without
    result.unneeded_premises = [premises[place].text for place in sorted(dropped)]


def list_counterexamples(prover: Prover, result: Result, limit: int) -> None:
    """One for each way to refute the claim on its smallest size, those with fewer edges first."""
    assert result.example is not None
    goal, budget = prover.goal(result.claim, result.nodes), prover.runner.budget
    statement = goal.statement
    listed: list[Example] = []
    result.all_counterexamples = listed
    shapes: set[tuple[bool, ...]] = set()
    seen: list[frozenset[Bit]] = []
    for most in range(result.example.edges, len(edges(statement)) + 1):
        rest = replace(goal, fewer_edges_than=most + 1, other_than=tuple(seen))
        formula = rest.formula(symmetry=prover.symmetry)
        for found in solutions(formula, budget):
            seen.append(solution := formula.translate(found, statement.inputs))
            if (shape := _shape(statement, solution)) not in shapes:
                if len(listed) == limit:
                    result.why = (
                        f"there are more than {limit:,} counterexamples; these are the first"
                    )
                    return
                shapes.add(shape)
                listed.append(confirmed(goal, solution, budget.seconds_left))
            prover.runner.progress.show(f"{result.claim.name}: {len(listed):,} counterexamples")
    if prover.example(replace(goal, other_than=tuple(seen))):
        raise Disagreement("the list of counterexamples is not complete")
    result.all_listed = True


def _shape(statement: Statement, solution: frozenset[Bit]) -> tuple[bool, ...]:
    """The same for two solutions exactly when one is a relabelling of the other."""
    true = solution | {TRUE}
    return max(
        tuple(
            (abs(bit) in true) == (bit > 0)
            for blank in statement.blanks.values()
            for bit in bits_of(blank, order)
        )
        for order in permutations(range(statement.size))
    )
