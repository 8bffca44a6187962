"""Running a statement that exact algebra settles."""

from upton.core.wording import plural
from upton.solver.engines.budget import Budget
from upton.solver.language.claim import Claim
from upton.solver.proving.examples import Example
from upton.solver.runs.progress import Progress


def calculate(
    claim: Claim, size: int, budget: Budget, progress: Progress
) -> tuple[int, Example | None]:
    """How many instances on `size` nodes were verified, and the counterexample if there is one."""
    verified = 0
    with claim.blamed():
        for failure in claim.function(size):
            if failure is not None:
                return verified, Example(size, failure)
            verified += 1
            budget.charge()
            progress.show(f"{claim.name}, {plural(size, 'node')}: {plural(verified, 'instance')}")
    return verified, None
