from pathlib import Path
from typing import Annotated

import typer

from upton.census import classes
from upton.cli.output import JsonFlag, print_json
from upton.core.errors import InputError
from upton.core.files import check_writable
from upton.solver.census.taking import CensusEngine
from upton.solver.equivalence.task import Kind, Separation


def command(
    nodes: Annotated[int, typer.Option(help="The number of nodes, 5 at most.")],
    kind: Annotated[Kind, typer.Option(help="Directed graphs, or directed mixed graphs.")] = "dmg",
    separation: Annotated[Separation, typer.Option(help="What makes graphs equivalent.")] = "e",
    bidirected_loops: Annotated[bool, typer.Option(help="Allow v <-> v in a DMG.")] = True,
    engine: Annotated[CensusEngine, typer.Option(help="What finds the classes.")] = "sweep",
    reductions: Annotated[
        bool, typer.Option(help="Let the sweep skip relabellings and unsaturated graphs.")
    ] = True,
    export: Annotated[
        Path | None,
        typer.Option(help="Write each class's greatest element as JSON Lines."),
    ] = None,
    up_to_relabelling: Annotated[
        bool, typer.Option("--up-to-relabelling", help="Export one labelling of each class.")
    ] = False,
    jobs: Annotated[int | None, typer.Option(help="Cores to use; all by default.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Count the equivalence classes of all DGs or DMGs, and those with no greatest element."""
    if export:
        check_writable(export)
    if up_to_relabelling and not export:
        raise InputError("--up-to-relabelling chooses what is exported, so it needs --export FILE.")
    census = classes(
        kind,
        nodes,
        separation=separation,
        bidirected_loops=bidirected_loops,
        engine=engine,
        reductions=reductions,
        jobs=jobs,
    )
    if as_json:
        print_json(census)
    else:
        print(census, flush=True)
    if export:
        census.export(export, up_to_relabelling=up_to_relabelling)
