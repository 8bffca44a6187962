"""Run suites, and print a Markdown table."""

import re
import secrets
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import Annotated

import numpy as np
import typer

from benchmarks.harness import Job, Result, measure

HEADER = ("Job", "Size", "State", "upton", "Memory", "Peer", "Peer's time", "Peer ÷ upton")
LEGEND = """
Times are medians. *Repeated*: each library has seen this input before, and may have cached work
on it. *First call*: the input is new to each library, but its code is loaded. *Compiled* and
*interpreted* say how upton's inner loops ran. Memory is the peak that a call allocates, or the
peak size of a new process."""


def suites() -> list[str]:
    files = sorted(Path(__file__).parent.glob("*.py"))
    return [file.stem for file in files if "\ndef jobs(" in file.read_text(encoding="utf-8")]


def rows(job: Job) -> Iterator[tuple[str, ...]]:
    ours, peers = measure(job)
    start = (job.name, job.size, job.state, duration(ours), memory(ours))
    if not peers:
        yield (*start, "", "", "")
    for name, peer in peers.items():
        ratio = f"{peer.seconds / ours.seconds:,.2f}" if peer.seconds and ours.seconds else ""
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
) -> None:
    """Time upton and its peers side by side."""
    for name in set(names or ()) - set(suites()):
        raise typer.BadParameter(f"There is no suite {name!r}; there are {', '.join(suites())}.")
    try:
        wanted = re.compile(only)
    except re.error as error:
        raise typer.BadParameter(f"--only: {error}.") from None
    seed = secrets.randbelow(10**6) if seed is None else seed
    for name in names or suites():
        print(f"\n### {name} (seed {seed})\n")
        print_row(HEADER)
        print_row(("---",) * len(HEADER))
        for job in import_module(f"benchmarks.{name}").jobs(np.random.default_rng(seed)):
            if wanted.search(f"{job.name} {job.size}"):
                for row in rows(job):
                    print_row(row)
    print(LEGEND)


if __name__ == "__main__":
    typer.run(main)
