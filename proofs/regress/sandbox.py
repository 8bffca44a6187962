"""Calling other people's code in processes that may crash or hang.

The workers are forked, so they have the functions as they stand, closures and all. Each keeps the
number of the call that it is making in shared memory, which tells what input to blame.
"""

import faulthandler
import multiprocessing
import os
import signal
import sys
import traceback
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import wait
from time import monotonic
from typing import Any, Generic, Literal, TypeVar

from upton.core.errors import UptonError
from upton.solver.language.errors import Disagreement
from upton.solver.runs.workers import TICK_SECONDS, follow_parent

Task = TypeVar("Task")
Note = TypeVar("Note")

# No call is being made, so time that passes is not the function's fault.
IDLE = -1

# Given a task, the number of its first call, and where to put the number of each call: its notes.
Work = Callable[[Task, int, Any], Iterator[Note]]


@dataclass(frozen=True)
class Death(Generic[Task]):
    task: Task
    first: int
    call: int
    kind: Literal["crash", "hang"]
    cause: str


class Worker(Generic[Task]):
    def __init__(self, work: Work[Task, Any]) -> None:
        context = multiprocessing.get_context("fork")
        self.call = context.RawValue("q", IDLE)
        self.pipe, far = context.Pipe()
        self.process = context.Process(target=_run, args=(work, far, self.call, os.getpid()))
        self.process.start()
        far.close()
        self.task: Task | None = None
        self.first, self.watched, self.waited = 0, IDLE, 0.0

    def begin(self, task: Task, first: int) -> None:
        self.task, self.first, self.watched = task, first, IDLE
        self.pipe.send((task, first))

    def stalled(self, seconds: float) -> float:
        """How long the present call has lasted, now that `seconds` more have passed."""
        call = self.call.value
        self.waited = self.waited + seconds if call == self.watched != IDLE else 0.0
        self.watched = call
        return self.waited

    def end(self) -> str:
        """Kill the process and all that it started, and say how it ended."""
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.process.pid, signal.SIGKILL)  # type: ignore[arg-type]
        self.process.kill()
        self.process.join()
        self.pipe.close()
        status = self.process.exitcode or 0
        return (
            f"signal {-status} ({signal.strsignal(-status)})" if status < 0 else f"status {status}"
        )


def _run(work: Work[Any, Any], pipe: Any, call: Any, parent: int) -> None:
    follow_parent(parent)
    # What a function prints on each of thousands of calls would bury the report.
    faulthandler.disable()
    null = open(os.devnull, "r+", encoding="utf-8")  # noqa: PTH123, SIM115
    sys.stdout = sys.stderr = null
    for descriptor in range(3):
        os.dup2(null.fileno(), descriptor)
    while True:
        task, first = pipe.recv()
        try:
            for note in work(task, first, call):
                pipe.send(("note", note))
            pipe.send(("done", None))
        except Exception:
            pipe.send(("error", traceback.format_exc()))


class Sandbox(Generic[Task, Note]):
    def __init__(self, work: Work[Task, Note], jobs: int) -> None:
        if "fork" not in multiprocessing.get_all_start_methods():
            raise UptonError("Regression checks fork processes. On Windows, run them under WSL.")
        self._work, self._jobs = work, jobs
        self._workers: list[Worker[Task]] = []

    def close(self) -> None:
        while self._workers:
            self._workers.pop().end()

    def run(
        self, tasks: Iterable[Task], timeout: float
    ) -> Generator[Note | Death[Task], None, None]:
        """The tasks' notes, and each call that kills a worker. The task goes on after that call."""
        waiting = iter(tasks)
        try:
            while busy := self._fill(waiting):
                before = monotonic()
                wait([worker.pipe for worker in busy], TICK_SECONDS)
                # Time that this process spent suspended does not count.
                passed = min(monotonic() - before, TICK_SECONDS)
                for worker in busy:
                    if death := (yield from self._hear(worker, passed, timeout)):
                        yield death
                        self._free().begin(death.task, death.call + 1)
        finally:
            for worker in self._busy():
                self._dismiss(worker)

    def _busy(self) -> list[Worker[Task]]:
        return [worker for worker in self._workers if worker.task is not None]

    def _fill(self, waiting: Iterator[Task]) -> list[Worker[Task]]:
        while len(self._busy()) < self._jobs and (task := next(waiting, None)) is not None:
            self._free().begin(task, 0)
        return self._busy()

    def _free(self) -> Worker[Task]:
        if len(self._busy()) == len(self._workers):
            self._workers.append(Worker(self._work))
        return next(worker for worker in self._workers if worker.task is None)

    def _dismiss(self, worker: Worker[Task]) -> str:
        self._workers.remove(worker)
        return worker.end()

    def _hear(
        self, worker: Worker[Task], passed: float, timeout: float
    ) -> Generator[Note, None, Death[Task] | None]:
        task = worker.task
        assert task is not None
        try:
            while worker.pipe.poll():
                tag, content = worker.pipe.recv()
                if tag == "error":
                    raise Disagreement(f"The check itself failed:\n{content}")
                if tag == "done":
                    worker.task = None
                    return None
                yield content
        except (EOFError, OSError):
            ending = self._dismiss(worker)
            if worker.call.value == IDLE:
                raise Disagreement(f"A worker ended between two calls, with {ending}.") from None
            return Death(
                task, worker.first, worker.call.value, "crash", f"the process ends with {ending}"
            )
        if worker.stalled(passed) < timeout:
            return None
        self._dismiss(worker)
        return Death(
            task, worker.first, worker.watched, "hang", f"no answer comes within {timeout:g} s"
        )
