"""Run suites, and print a Markdown table."""

import re
import secrets
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import Annotated

import numpy as np
import typer

from benchmarks.harness import TENTH, Job, Result, measure

HEADER = ("Job", "Size", "State", "upton", "Memory", "Peer", "Peer's time", "Peer ÷ upton")
FAILED = "failed"
LEGEND = """
Times are medians. *Repeated*: each library has seen this input before, and may have cached work
on it. *First call*: the input is new to each library, but its code is loaded. *Compiled* and
*interpreted* say how upton's inner loops ran. Memory is the peak that a call allocates, or the
peak size of a new process."""


def suites() -> list[str]:
    files = sorted(Path(__file__).parent.glob("*.py"))
    return [file.stem for file in files if "\ndef jobs(" in file.read_text(encoding="utf-8")]


def suite_rows(
    name: str, seed: int, wanted: re.Pattern[str], *, quick: bool
) -> Iterator[tuple[str, ...]]:
    """A job that fails gets a row that says so, and so does a suite that cannot make its jobs."""
    try:
        for job in import_module(f"benchmarks.{name}").jobs(np.random.default_rng(seed)):
            if wanted.search(f"{job.name} {job.size}"):
                try:
                    yield from rows(job, *measure(job, quick=quick))
                except Exception as error:
                    yield failure(job.name, job.size, error)
    except Exception as error:
        yield failure("the rest of this suite", "", error)


def failure(name: str, size: str, error: Exception) -> tuple[str, ...]:
    return (name, size, FAILED, f"{type(error).__name__}: {error}", "", "", "", "")


def rows(job: Job, ours: Result, peers: dict[str, Result]) -> Iterator[tuple[str, ...]]:
    start = (job.name, job.size, job.state, duration(ours), memory(ours))
    if not peers:
        yield (*start, "", "", "")
    for name, peer in peers.items():
        ratio = f"{peer.seconds / ours.seconds:,.2f}" if peer.seconds and ours.seconds else ""
        if name == TENTH:
            growth = ours.seconds / peer.seconds, ours.peak_bytes / peer.peak_bytes
            ratio = "grows {:.1f}× in time, {:.1f}× in memory".format(*growth)
        size = f" ({memory(peer)})" if peer.peak_bytes else ""
        yield (*start, name, duration(peer) + size, ratio)


def duration(result: Result) -> str:
    if result.seconds is None:
        return result.note
    return scaled(result.seconds * 1e6, ("µs", "ms", "s"))


def memory(result: Result) -> str:
    return scaled((result.peak_bytes or 0) / 1000, ("kB", "MB", "GB"))


def scaled(value: float, units: tuple[str, ...]) -> str:
    if value >= 999.5 and units[1:]:
        return scaled(value / 1000, units[1:])
    return f"{value:.3g} {units[0]}"


def print_row(cells: tuple[str, ...]) -> None:
    texts = (" ".join(cell.split()).replace("|", "\\|") for cell in cells)
    print("|", " | ".join(texts), "|", flush=True)


def main(
    names: Annotated[
        list[str] | None, typer.Argument(metavar="[SUITE]...", help=f"Of {', '.join(suites())}.")
    ] = None,
    seed: Annotated[int | None, typer.Option(min=0, help="By default, a fresh one.")] = None,
    only: Annotated[str, typer.Option(help="A regular expression to find in 'JOB SIZE'.")] = "",
    quick: Annotated[bool, typer.Option("--quick", help="Run each command line once.")] = False,
) -> None:
    """Time upton and its peers side by side."""
    for name in set(names or ()) - set(suites()):
        raise typer.BadParameter(f"There is no suite {name!r}; there are {', '.join(suites())}.")
    try:
        wanted = re.compile(only)
    except re.error as error:
        raise typer.BadParameter(f"--only: {error}.") from None
    seed = secrets.randbelow(10**6) if seed is None else seed
    failed = False
    for name in names or suites():
        print(f"\n### {name} (seed {seed})\n")
        print_row(HEADER)
        print_row(("---",) * len(HEADER))
        for row in suite_rows(name, seed, wanted, quick=quick):
            print_row(row)
            failed = failed or FAILED in row
    print(LEGEND)
    raise typer.Exit(failed)


if __name__ == "__main__":
    typer.run(main)
