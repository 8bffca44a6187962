"""Timing one job for upton and its peers, side by side.

A suite is a file in this folder with a function `jobs(rng)`, which yields `Job`s on inputs drawn
from the numpy generator `rng`. A peer is imported inside its own callable, so that a missing one
is skipped.
"""

import json
import operator
import subprocess
import sys
import tracemalloc
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from statistics import median
from time import perf_counter
from typing import Any, NamedTuple

from upton.core.kernel import forced

ROUNDS = 7
# A contender sits out the remaining rounds once it has used this much time.
BUDGET_SECONDS = 1.0
SHORTEST_SAMPLE_SECONDS = 0.01
TENTH = "a tenth of the input"

# A child's peak memory starts from its parent's, so a small process stands in between.
LAUNCHER = """
import json, resource, subprocess, sys, time
start = time.perf_counter()
done = subprocess.run(sys.argv[1:], capture_output=True, text=True)
seconds = time.perf_counter() - start
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
peak *= 1 if sys.platform == "darwin" else 1024
print(json.dumps([seconds, peak, done.returncode, done.stdout, done.stderr]))
"""


class Prepared(NamedTuple):
    """`run(setup())`, of which only `run` is timed."""

    setup: Callable[[], Any]
    run: Callable[[Any], Any]


# A command line's answer is its standard output.
Contender = Callable[[], Any] | Prepared | list[str]


def upton(*arguments: object) -> list[str]:
    return [sys.executable, "-m", "upton", *map(str, arguments)]


@dataclass(frozen=True)
class Job:
    name: str
    size: str
    ours: Contender
    peers: Mapping[str, Contender] = field(default_factory=dict)
    # Takes our answer and a peer's.
    agree: Callable[[Any, Any], bool] = operator.eq
    # Run `setup` before every timed call, so that nothing cached on its result is used again.
    first_call: bool = False
    # Kernels run as in a long-lived process (compiled), or as at the start of one (interpreted).
    compiled: bool = True
    # How many questions one call answers. Times are for one question.
    questions: int = 1
    # The same job on a tenth of the input.
    tenth: Contender | None = None

    @property
    def state(self) -> str:
        if isinstance(self.ours, list):
            return "new process"
        use = "first call" if self.first_call else "repeated"
        return f"{use}, {'compiled' if self.compiled else 'interpreted'}"


class Result(NamedTuple):
    """The median time, and the peak memory where it can be seen; or why there is no time."""

    seconds: float | None = None
    peak_bytes: int | None = None
    note: str = ""


class Calls:
    """Samples of a call in this process. An untimed call comes first, to load the code."""

    def __init__(self, contender: Callable[[], Any] | Prepared, first_call: bool) -> None:
        if not isinstance(contender, Prepared):
            call = contender
            contender = Prepared(lambda: None, lambda _: call())
        self.setup, self.run = contender
        self.first_call = first_call
        self.input = self.setup()
        self.answer = self.run(self.input)
        self.peak_bytes: int | None = None

    def next_input(self) -> Any:
        return self.setup() if self.first_call else self.input

    def sample(self) -> float:
        seconds, count = 0.0, 0
        deadline = perf_counter() + SHORTEST_SAMPLE_SECONDS
        while not count or perf_counter() < deadline:
            given = self.next_input()
            start = perf_counter()
            self.run(given)
            seconds += perf_counter() - start
            count += 1
        return seconds / count

    def trace_memory(self) -> None:
        """Sees Python, numpy and numba, but not Rust or C++: so it is not used on peers."""
        given = self.next_input()
        tracemalloc.start()
        self.run(given)
        self.peak_bytes = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()


class Processes:
    """Samples of a command line. A run comes first to fill the caches on disk."""

    def __init__(self, command: list[str]) -> None:
        self.command = command
        self.first_seconds = self.sample()

    def sample(self) -> float:
        report = subprocess.check_output([sys.executable, "-S", "-c", LAUNCHER, *self.command])
        seconds, self.peak_bytes, status, self.answer, errors = json.loads(report)
        if status:
            raise RuntimeError(f"exit status {status}: {errors.strip()[-300:]}")
        return float(seconds)


def measure(job: Job, *, quick: bool = False) -> tuple[Result, dict[str, Result]]:
    """Our result and each peer's. A peer gets a time only if its answer agrees with ours.

    If `quick`, a command's first run is its only one.
    """

    def start(contender: Contender) -> Calls | Processes:
        if isinstance(contender, list):
            return Processes(contender)
        return Calls(contender, job.first_call)

    with forced(compiled=job.compiled):
        ours = start(job.ours)
        peers, results = {}, {}
        for name, contender in job.peers.items():
            try:
                peer = start(contender)
            except ModuleNotFoundError as error:
                results[name] = Result(note=f"skipped: {error.name} is not installed")
            except Exception as error:
                results[name] = Result(note=f"failed: {type(error).__name__}: {error}")
            else:
                if job.agree(ours.answer, peer.answer):
                    peers[name] = peer
                else:
                    results[name] = Result(note="its answer differs")
        if job.tenth:
            peers[TENTH] = start(job.tenth)
        our_time, *peer_times = _medians([ours, *peers.values()], quick)
        for sampler in (ours, peers.get(TENTH)):
            if isinstance(sampler, Calls):
                sampler.trace_memory()
    for (name, peer), seconds in zip(peers.items(), peer_times, strict=True):
        results[name] = Result(seconds / job.questions, peer.peak_bytes)
    return Result(our_time / job.questions, ours.peak_bytes), results


def _medians(samplers: Sequence[Calls | Processes], quick: bool) -> list[float]:
    """They take turns, so that a change in the machine's load falls on all alike."""
    samples: list[list[float]] = [[] for _ in samplers]
    for _ in range(ROUNDS):
        for sampler, taken in zip(samplers, samples, strict=True):
            if quick and isinstance(sampler, Processes):
                taken.append(sampler.first_seconds)
            elif sum(taken) < BUDGET_SECONDS:
                taken.append(sampler.sample())
    return list(map(median, samples))
