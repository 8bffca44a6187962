"""The options that give background knowledge."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from upton.cli.inputs import parse_each
from upton.core.errors import InputError
from upton.core.formats.arrows import format_name, parse_edges, parse_tiers
from upton.core.formats.knowledge import Knowledge, read_knowledge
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
KnowledgeOption = Annotated[
    Path | None,
    typer.Option("--knowledge", metavar="FILE", help="Background knowledge in Tetrad's format."),
]


def with_knowledge(
    graph: Graph,
    require: list[str] | None,
    forbid: list[str] | None,
    tiers: list[str] | None,
    file: Path | None,
) -> Graph:
    """The MPDAG of the graph under all the knowledge given."""
    known = _load(file, graph)
    if tiers and known.tiers:
        raise InputError(f"Both --tiers and {file} give tiers. Keep them in one place.")
    return orient(
        graph,
        require=[*known.required, *parse_each(parse_edges, require, "--require")],
        forbid=[*known.forbidden, *parse_each(parse_edges, forbid, "--forbid")],
        tiers=known.tiers or parse_each(parse_tiers, tiers, "--tiers"),
    )


def _load(path: Path | None, graph: Graph) -> Knowledge:
    """What the knowledge file, if there is one, says about this graph."""
    knowledge = read_knowledge(path, graph) if path else Knowledge()
    if knowledge.unknown:
        names = ", ".join(map(format_name, knowledge.unknown))
        print(f"upton: {path} also names {names}, which the graph lacks.", file=sys.stderr)
    return knowledge
