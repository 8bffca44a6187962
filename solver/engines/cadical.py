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
        while True:
            budget.charge()
            self._solver.conf_budget(self._slice)
            start = monotonic()
            try:
                satisfiable = self._solver.solve_limited(assumptions)
            except pysolvers.error:
                raise KeyboardInterrupt from None
            before, self._conflicts = self._conflicts, self._solver.accum_stats()["conflicts"]
            budget.spent += self._conflicts - before
            if satisfiable is None:
                pace = SLICE_SECONDS / max(monotonic() - start, SLICE_SECONDS / 4)
                self._slice = max(FIRST_SLICE_CONFLICTS, int(self._slice * pace))
            elif satisfiable:
                model = self._solver.get_model()
                return lambda number: number <= len(model) and model[number - 1] > 0
            else:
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
