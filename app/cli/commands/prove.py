from pathlib import Path
from typing import Annotated

import typer

from upton.cli.output import JsonFlag, print_json
from upton.proofs.catalogue import select
from upton.solver.engines.registry import EngineName
from upton.solver.proving.result import Result
from upton.solver.proving.session import Interrupted, Settings, prove_each


def command(
    claims: Annotated[
        list[str] | None,
        typer.Argument(help="Names, groups or .py files; the whole catalogue if none is given."),
    ] = None,
    up_to: Annotated[int, typer.Option(help="The largest number of nodes.")] = 4,
    engine: Annotated[EngineName, typer.Option(help="What decides each size.")] = "sat",
    timeout: Annotated[float | None, typer.Option(help="Seconds for each claim.")] = None,
    jobs: Annotated[int | None, typer.Option(help="Processes; all cores by default.")] = None,
    scheduler: Annotated[str | None, typer.Option(help="A Dask scheduler's address.")] = None,
    cases: Annotated[int | None, typer.Option(help="Cases to aim for on each size.")] = None,
    out: Annotated[
        Path | None, typer.Option(help="Keep the certificate in this folder, and resume from it.")
    ] = None,
    checkpoint: Annotated[
        Path | None, typer.Option(help="Record finished cases, without their proofs, to resume.")
    ] = None,
    symmetry: Annotated[bool, typer.Option(help="Break the symmetry of node labels.")] = True,
    reductions: Annotated[bool, typer.Option(help="Use a claim's reduction, if any.")] = True,
    prove_lemmas: Annotated[
        bool, typer.Option("--prove-lemmas", help="Prove published lemmas on every size too.")
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """Prove claims for all graphs up to n nodes, or show a smallest counterexample."""
    settings = Settings(
        up_to=up_to,
        engine=engine,
        timeout=timeout,
        jobs=jobs,
        scheduler=scheduler,
        cases=cases,
        out=out,
        checkpoint=checkpoint,
        symmetry=symmetry,
        reductions=reductions,
        prove_lemmas=prove_lemmas,
    )
    results: list[Result] = []
    statuses: set[int] = set()

    def show(result: Result) -> None:
        results.append(result)
        statuses.add(result.exit_status)
        if not as_json:
            print(result, flush=True)

    try:
        for result in prove_each(select(claims or []), settings):
            show(result)
    except Interrupted as interruption:
        show(interruption.result)
        statuses.add(3)
    if as_json:
        print_json({"results": results})
    raise typer.Exit(min(statuses - {0}, default=0))
