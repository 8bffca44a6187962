"""CaDiCaL, through python-sat. Only this file uses the private calls that make it write LRAT."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from tempfile import TemporaryFile
from time import monotonic
from typing import IO

import numpy as np
import pysolvers
from numpy.typing import NDArray
from pysat.solvers import Cadical300

from upton.encodings.logic.circuit import Bit
from upton.solver.engines.budget import Budget
from upton.solver.translation.grounding import Clause

# CaDiCaL holds the GIL and cannot be stopped, so it works in slices of about this length.
SLICE_SECONDS = 0.5
FIRST_SLICE_CONFLICTS = 2000
# python-sat's own handler for Ctrl-C jumps out of the solver and stays installed, so that the next
# Ctrl-C crashes the process. Without it, Python raises KeyboardInterrupt when the slice ends.
LEAVE_SIGNALS_ALONE = 0
UNSATISFIABLE, UNFINISHED, SATISFIABLE = -1, 0, 1


class Cadical:
    def __init__(
        self, solver: Cadical300, flush: Callable[[], None], log: IO[bytes] | None
    ) -> None:
        self._solver, self._flush, self._log = solver, flush, log
        self._slice = FIRST_SLICE_CONFLICTS
        self._conflicts = 0

    def add(self, clauses: Iterable[Clause]) -> None:
        add, handle = pysolvers.cadical300_add_cl, self._solver.cadical
        for clause in clauses:
            add(handle, clause)

    def prefer(self, bits: Sequence[Bit]) -> None:
        self._solver.set_phases(bits)

    def solve(
        self, budget: Budget, assumptions: Sequence[Bit] = ()
    ) -> Callable[[Bit], bool] | None:
        """The value of each variable in a solution, or None if there is no solution."""
        handle = self._solver.cadical
        while True:
            budget.charge()
            self._solver.conf_budget(self._slice)
            start = monotonic()
            outcome = pysolvers.cadical300_solve_lim(handle, assumptions, LEAVE_SIGNALS_ALONE)
            before, self._conflicts = self._conflicts, self._solver.accum_stats()["conflicts"]
            budget.spent += self._conflicts - before
            if outcome == UNFINISHED:
                pace = SLICE_SECONDS / max(monotonic() - start, SLICE_SECONDS / 4)
                self._slice = max(FIRST_SLICE_CONFLICTS, int(self._slice * pace))
            elif outcome == SATISFIABLE:
                model = pysolvers.cadical300_model(handle) or []
                return lambda number: number <= len(model) and model[number - 1] > 0
            else:
                assert outcome == UNSATISFIABLE
                return None

    def trace(self) -> NDArray[np.uint8]:
        """The proof so far, in CaDiCaL's binary form."""
        assert self._log is not None
        self._flush()
        if not os.fstat(self._log.fileno()).st_size:
            return np.empty(0, np.uint8)
        return np.asarray(np.memmap(self._log, np.uint8, "r"))


@contextmanager
def cadical(*, logging: bool = False) -> Iterator[Cadical]:
    with Cadical300() as solver:
        solver.configure({"phase": 0, "lucky": 0})
        if not logging:
            yield Cadical(solver, lambda: None, None)
            return
        solver.configure({"lrat": 1, "binary": 1})
        with TemporaryFile() as log:
            handle = pysolvers.cadical300_tracepr(solver.cadical, log)
            try:
                yield Cadical(solver, lambda: pysolvers.flushpr(handle), log)
            finally:
                # Bytes left in the buffer would be written at exit, into whichever file has
                # taken over the descriptor.
                pysolvers.flushpr(handle)
                solver.delete()
