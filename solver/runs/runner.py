"""Deciding a formula, whole or case by case, on the workers."""

import pickle
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from math import inf
from pathlib import Path
from typing import Any

from upton.encodings.logic.circuit import Bit
from upton.solver.certificates.proofs import Invalid, check_files, check_rebuilds
from upton.solver.certificates.records import COVER, Case, Proof, case_name
from upton.solver.engines.budget import Answer, Budget, TooHard
from upton.solver.engines.registry import engine
from upton.solver.runs.folder import RunFolder
from upton.solver.runs.progress import Progress
from upton.solver.runs.splitting import split
from upton.solver.runs.workers import Workers
from upton.solver.translation.cover import uncovered
from upton.solver.translation.formula import Cube, Formula

# A formula is first tried whole, in this process. After this many conflicts it is split.
WHOLE_CONFLICTS = 30_000
CASES_AFTER_TRIAL = 8
PLAN = "plan"


def run_job(
    pickled: bytes, cube: Cube, engine_name: str, seconds: float, keep: Path | None
) -> Answer:
    formula: Formula = pickle.loads(pickled)
    return engine(engine_name).decide(formula.case(cube), Budget(seconds), keep)


@dataclass
class Runner:
    engine: str = "sat"
    workers: Workers = field(default_factory=Workers)
    folder: RunFolder | None = None
    progress: Progress = field(default_factory=Progress)
    budget: Budget = field(default_factory=Budget)
    # By label: the formulas shown to have no solution, the conflicts that each took, and how many
    # of its cases were taken from the folder without a proof to check again.
    proofs: dict[str, Proof] = field(default_factory=dict)
    efforts: dict[str, int] = field(default_factory=dict)
    recalled: dict[str, int] = field(default_factory=dict)

    def solve(
        self,
        label: str,
        formula: Formula,
        *,
        groups: Sequence[Sequence[Bit]] = (),
        cases: int = 1,
        title: str = "",
    ) -> frozenset[Bit] | None:
        """The true inputs of a solution; or None, once `proofs[label]` shows that there is none.

        `groups` are the inputs to split on, and `cases` is how many cases to aim for.
        """
        if label in self.proofs:
            return None
        task = Task(self, label, formula, title or label)
        plan = task.recall(PLAN)
        if plan is not None:
            return task.by_cases([tuple(cube) for cube in plan])
        # What an earlier run refuted whole is not split now: that would replace its proof.
        if cases <= 1 or task.recall(case_name(0)):
            try:
                return task.whole()
            except TooHard:
                cases = CASES_AFTER_TRIAL
        cubes = split(formula, groups, cases, self.budget)
        if self.folder:
            self.folder.record(label, PLAN, task.fingerprint, cubes)
        return task.by_cases(cubes)


class Task:
    def __init__(self, runner: Runner, label: str, formula: Formula, title: str) -> None:
        self.runner, self.label, self.formula, self.title = runner, label, formula, title
        self.fingerprint = formula.fingerprint() if runner.folder else ""
        self.finished: dict[str, Case] = {}
        runner.efforts[label] = runner.recalled[label] = 0

    def recall(self, name: str) -> Any:
        folder = self.runner.folder
        return folder.recall(self.label, name, self.fingerprint) if folder else None

    def whole(self) -> frozenset[Bit] | None:
        solution = self._here(case_name(0), self.formula, WHOLE_CONFLICTS)
        if solution is None:
            self.runner.proofs[self.label] = Proof((self.finished[case_name(0)],))
        return solution

    def by_cases(self, cubes: list[Cube]) -> frozenset[Bit] | None:
        if (outside := self._here(COVER, uncovered(self.formula, cubes), inf)) is not None:
            return outside
        named = {case_name(place): cube for place, cube in enumerate(cubes)}
        left = [name for name, cube in named.items() if not self._resume(name, self.formula, cube)]
        with closing(self._answers(named, left)) as answers:
            for name, answer in answers:
                if answer.solution is not None:
                    return answer.solution
                self._finish(name, named[name], answer)
        cases = tuple(self.finished[name] for name in named)
        self.runner.proofs[self.label] = Proof(cases, self.finished[COVER])
        return None

    def _answers(
        self, named: dict[str, Cube], left: list[str]
    ) -> Generator[tuple[str, Answer], None, None]:
        runner, pickled = self.runner, pickle.dumps(self.formula)

        def job(name: str) -> Callable[[], Answer]:
            seconds = runner.budget.seconds_left
            return partial(run_job, pickled, named[name], runner.engine, seconds, self._keep(name))

        def tick() -> None:
            runner.budget.charge()
            runner.progress.show(f"{self.title}: {len(self.finished) - 1} of {len(named)} cases")

        jobs = [partial(job, name) for name in left]
        with closing(runner.workers.results(jobs, tick)) as results:
            yield from ((left[place], answer) for place, answer in results)

    def _here(self, name: str, formula: Formula, conflicts: float) -> frozenset[Bit] | None:
        if self._resume(name, formula, ()):
            return None
        self.runner.progress.show(self.title)
        budget = Budget(self.runner.budget.seconds_left, conflicts)
        answer = engine(self.runner.engine).decide(formula.case(()), budget, self._keep(name))
        if answer.solution is None:
            self._finish(name, (), answer)
        return answer.solution

    def _keep(self, name: str) -> Path | None:
        folder = self.runner.folder
        return folder.stem(self.label, name) if folder and folder.keeps_proofs else None

    def _finish(self, name: str, cube: Cube, answer: Answer) -> None:
        case = self.finished[name] = Case(cube, answer.instances)
        self.runner.efforts[self.label] += answer.effort
        if self.runner.folder and name != COVER:
            record = {**case.as_json(), "effort": answer.effort}
            self.runner.folder.record(self.label, name, self.fingerprint, record)

    def _resume(self, name: str, formula: Formula, cube: Cube) -> bool:
        """Take a finished case from the folder, checking its proof again if that was kept."""
        record = self.recall(name)
        if record is None or (case := Case.from_json(record)).cube != cube:
            return False
        if stem := self._keep(name):
            self.runner.budget.charge()
            self.runner.progress.show(f"{self.title}: checking {name} again")
            try:
                check_files(stem)
                check_rebuilds(stem, formula, case)
            except Invalid:
                return False
        else:
            self.runner.recalled[self.label] += 1
        self.finished[name] = case
        self.runner.efforts[self.label] += record["effort"]
        return True
