"""What `prove` and `hunt` share: their options, and how results are shown."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from upton.cli.drawing import save_picture
from upton.cli.output import print_json
from upton.solver.proving.batch import Interrupted
from upton.solver.proving.result import Result

JobsOption = Annotated[int | None, typer.Option(help="Local processes; all cores by default.")]
SchedulerOption = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Run the jobs on this Dask scheduler.")
]


def show_results(
    coming: Iterable[Result], *, as_json: bool, draw: Path | None, report: Path | None = None
) -> typer.Exit:
    results: list[Result] = []
    statuses: set[int] = set()

    def show(result: Result) -> None:
        results.append(result)
        statuses.add(result.exit_status)
        if not as_json:
            print(result, flush=True)

    try:
        for result in coming:
            show(result)
    except Interrupted as interruption:
        show(interruption.result)
        statuses.add(3)
    if as_json:
        print_json({"results": results})
    if report:
        from upton.report import write_report

        write_report(results, report)
    if draw:
        _draw(results, draw)
    return typer.Exit(min(statuses - {0}, default=0))


def _draw(results: list[Result], path: Path) -> None:
    refuted = {result.claim.name: result.example for result in results if result.example}
    panels = [
        replace(panel, title=f"{name}: {panel.title}") if len(refuted) > 1 else panel
        for name, example in refuted.items()
        for panel in example.panels()
    ]
    if panels:
        save_picture(panels, path)
    else:
        typer.echo(f"No counterexample has a graph, so {path} was not written.", err=True)
