"""The proof checker.

A proof is a list of steps `number literals 0 hints 0`, numbered on from the formula's clauses. A
step is accepted if, once its literals are assumed false, each hint in turn is a clause that forces
a literal, until one is false. The proof is accepted when it has derived the empty clause. This is
LRAT without deletions and without RAT steps, neither of which our proofs contain.
"""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from upton.core.kernel import Kernel

Numbers = NDArray[np.int64]

CHECKED_PROOFS = "checked LRAT proofs"
MAX_VARIABLE = 1 << 27
# Each number up to the largest variable takes memory, so a short formula may skip only so many.
MOST_SKIPPED = 1 << 22
UNFINISHED, REFUTED, MALFORMED, BAD_HINT, NO_CONFLICT = range(5)
FAULTS = {
    MALFORMED: "is malformed",
    BAD_HINT: "has a hint that is not an earlier clause, or forces nothing",
    NO_CONFLICT: "does not follow from its hints",
}


class ProofRejected(Exception):
    pass


def check_proof(formula: Numbers, proof: Iterable[Numbers]) -> None:
    """Raise unless `proof`, in pieces of whole steps, refutes `formula`, whose clauses end in 0."""
    if not (len(formula) and formula[-1] == 0):
        raise ProofRejected("the formula does not end with a whole clause")
    top = max(int(formula.max()), -int(formula.min()))
    if top > (limit := min(MAX_VARIABLE, MOST_SKIPPED + 4 * len(formula))):
        raise ProofRejected(f"the formula has a variable past {limit}, the limit for its length")
    literals = formula.astype(np.int32)
    # Clause k runs from starts[k] to the next 0; the entry after the last is the free place.
    starts = np.concatenate([[0, 0], np.flatnonzero(formula == 0) + 1])
    number = len(starts) - 1
    false_in = np.zeros(2 * top + 1, np.int64)
    for steps in proof:
        literals = _with_room(literals, int(starts[number]) + len(steps))
        starts = _with_room(starts, number + len(steps) // 3 + 2)
        status, number = _check_steps(steps, number, literals, starts, false_in, top)
        if status == REFUTED:
            return
        if status != UNFINISHED:
            raise ProofRejected(f"step {number} {FAULTS[status]}")
    raise ProofRejected("the proof ends before the empty clause")


def _with_room(array: NDArray[np.signedinteger], size: int) -> NDArray[np.signedinteger]:
    if size <= len(array):
        return array
    larger = np.zeros(size + len(array), array.dtype)
    larger[: len(array)] = array
    return larger


def _steps(
    steps: Numbers,
    number: int,
    literals: NDArray[np.signedinteger],
    starts: NDArray[np.signedinteger],
    false_in: Numbers,
    top: int,
) -> tuple[int, int]:
    # A literal x is false in step k when false_in[top + x] == k, so nothing has to be undone.
    at, end = 0, len(steps)
    while at < end:
        if steps[at] != number:
            return MALFORMED, number
        at += 1
        free = starts[number]
        while at < end and steps[at] != 0:
            if not -top <= steps[at] <= top:
                return MALFORMED, number
            literals[free] = steps[at]
            false_in[top + steps[at]] = number
            at, free = at + 1, free + 1
        at += 1
        conflict = False
        while at < end and steps[at] != 0:
            if not 0 < steps[at] < number:
                return BAD_HINT, number
            if not conflict:
                forced, place = 0, starts[steps[at]]
                while literals[place] != 0:
                    if false_in[top + literals[place]] != number:
                        if forced != 0 and forced != literals[place]:
                            return BAD_HINT, number
                        forced = literals[place]
                    place += 1
                conflict = forced == 0
                false_in[top - forced] = number
            at += 1
        if at >= end:
            return MALFORMED, number
        if not conflict:
            return NO_CONFLICT, number
        if free == starts[number]:
            return REFUTED, number
        literals[free] = 0
        starts[number + 1] = free + 1
        at, number = at + 1, number + 1
    return UNFINISHED, number


_check_steps = Kernel(_steps, boundscheck=True)
