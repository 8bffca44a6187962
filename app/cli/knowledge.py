"""The options that give background knowledge."""

from pathlib import Path
from typing import Annotated

import typer

from upton.cli.inputs import edge_list, load_knowledge, tier_list
from upton.core.errors import InputError
from upton.core.graph import Graph
from upton.core.mpdag.knowledge import orient

RequireOption = Annotated[
    list[str] | None,
    typer.Option("--require", metavar="EDGES", help='Arrows that must be there: "a -> b, c -> d".'),
]
ForbidOption = Annotated[
    list[str] | None, typer.Option("--forbid", metavar="EDGES", help="Arrows that must not be.")
]
TiersOption = Annotated[
    list[str] | None,
    typer.Option("--tiers", metavar="TIERS", help='Groups of nodes, earliest first: "a, b; c".'),
]


def with_knowledge(
    graph: Graph,
    require: list[str] | None,
    forbid: list[str] | None,
    tiers: list[str] | None,
    file: Path | None,
) -> Graph:
    """The MPDAG of the graph under all the knowledge given."""
    known = load_knowledge(file, graph)
    if tiers and known.tiers:
        raise InputError(f"Both --tiers and {file} give tiers. Keep them in one place.")
    return orient(
        graph,
        require=[*known.required, *edge_list(require, "--require")],
        forbid=[*known.forbidden, *edge_list(forbid, "--forbid")],
        tiers=known.tiers or tier_list(tiers, "--tiers"),
    )
