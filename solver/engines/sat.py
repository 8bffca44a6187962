"""The `sat` engine. It says that there is no solution only after checking the proof."""

import shutil
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import BinaryIO

from upton.core.files import replacing
from upton.encodings.logic.circuit import Bit, Circuit
from upton.solver.certificates.lrat import CHECKED_PROOFS, Numbers, ProofRejected, check_proof
from upton.solver.certificates.text import formula_numbers, formula_text, steps_text
from upton.solver.engines.budget import Answer, Budget, Undecided
from upton.solver.engines.cadical import cadical
from upton.solver.engines.expansion import Expansion, Model
from upton.solver.engines.trace import steps_of
from upton.solver.translation.formula import Formula
from upton.solver.translation.grounding import Clause, Grounding

TRUSTS = CHECKED_PROOFS
NEARLY_FULL_BYTES = 1 << 20


def decide(formula: Formula, budget: Budget, keep: Path | None = None) -> Answer:
    """With `keep`, a proof is left in that path's `.cnf` and `.lrat` files."""
    clauses: list[Clause] = []
    expansion = Expansion(formula, budget)
    with cadical(logging=True) as solver:

        def ground(grounding: Grounding) -> Model | None:
            news = grounding.clauses()
            clauses.extend(news)
            solver.add(news)
            return solver.solve(budget)

        solution = expansion.solve(ground)
        if solution is None:
            certify(clauses, steps_of(solver.trace(), len(clauses)), keep)
    return Answer(solution, tuple(expansion.grounding.instances), budget.spent)


def satisfy(
    circuit: Circuit, root: Bit, inputs: Sequence[Bit], budget: Budget
) -> frozenset[Bit] | None:
    """Those of `inputs` that are true in a solution; or None, once the proof has been checked."""
    formula = Formula.of(circuit, root, inputs)
    solution = decide(formula, budget).solution
    return None if solution is None else formula.translate(solution, inputs)


def certify(clauses: list[Clause], steps: Iterable[Numbers], keep: Path | None) -> None:
    try:
        if keep is None:
            check_proof(formula_numbers(clauses), steps)
            return
        with replacing(keep.with_suffix(".lrat")) as stream:
            check_proof(formula_numbers(clauses), _written(steps, stream))
        with replacing(keep.with_suffix(".cnf")) as stream:
            stream.write(formula_text(clauses))
    except ProofRejected as fault:
        # CaDiCaL ignores errors in writing, so a full disk shows only as a proof cut short.
        if shutil.disk_usage(tempfile.gettempdir()).free < NEARLY_FULL_BYTES:
            raise Undecided(f"the disk that holds {tempfile.gettempdir()} is full") from None
        raise Undecided(f"the solver's proof was rejected: {fault}") from None


def _written(steps: Iterable[Numbers], stream: BinaryIO) -> Iterator[Numbers]:
    for piece in steps:
        stream.write(steps_text(piece))
        yield piece
