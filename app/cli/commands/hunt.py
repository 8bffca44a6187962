from collections.abc import Iterator
from typing import Annotated

import typer

from upton.cli.drawing import DrawOption
from upton.cli.output import JsonFlag
from upton.cli.verdicts import JobsOption, SchedulerOption, show_results
from upton.proofs.catalogue import select
from upton.solver.proving.hunting import hunt
from upton.solver.proving.result import Result


def command(
    claim: Annotated[str, typer.Argument(help="A name, a group or a .py file of claims.")],
    nodes: Annotated[int, typer.Option(help="The number of nodes to search on.")] = 8,
    timeout: Annotated[float, typer.Option(help="Seconds of search for each claim.")] = 60,
    seed: Annotated[int, typer.Option(help="Seed for the random choices.")] = 0,
    jobs: JobsOption = None,
    scheduler: SchedulerOption = None,
    draw: DrawOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Search at random for a counterexample on a size too large to exhaust, and shrink it."""

    def results() -> Iterator[Result]:
        for chosen in select([claim]):
            yield hunt(
                chosen, nodes=nodes, timeout=timeout, seed=seed, jobs=jobs, scheduler=scheduler
            )

    raise show_results(results(), as_json=as_json, draw=draw)
