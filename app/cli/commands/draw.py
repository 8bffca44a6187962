from pathlib import Path
from typing import Annotated

import typer

from upton.cli.drawing import checked_destination
from upton.cli.inputs import FormatOption, MatrixOption, load_graph, node_list
from upton.cli.output import JsonFlag, print_json
from upton.core.errors import InputError
from upton.core.formats.text import located
from upton.core.graph import Graph
from upton.core.pictures.drawing import draw, to_svg
from upton.core.pictures.panel import Panel


def command(
    graphs: Annotated[
        list[str], typer.Argument(metavar="GRAPH...", help="Graphs as text or files, or -.")
    ],
    out: Annotated[
        Path | None,
        typer.Option(
            "--out",
            "--draw",
            "-o",
            metavar="FILE",
            callback=checked_destination,
            help="An .svg, .png, .pdf or .tex (TikZ) file. By default, SVG is printed.",
        ),
    ] = None,
    title: Annotated[
        list[str] | None, typer.Option(help="A title; repeat it for each graph.")
    ] = None,
    shade: Annotated[
        str | None, typer.Option(metavar="NODES", help="Nodes to fill. Default: the adjusted ones.")
    ] = None,
    mark: Annotated[
        str | None,
        typer.Option(metavar="NODES", help="Nodes to ring. Default: exposures, outcomes."),
    ] = None,
    highlight: Annotated[
        str | None, typer.Option(metavar="EDGES", help='Edges to stress, such as "a -> b <-> c".')
    ] = None,
    format: FormatOption = None,
    matrix: MatrixOption = None,
    json: JsonFlag = False,
) -> None:
    """Draw a graph, or several side by side in one layout."""
    if title and len(title) != len(graphs):
        raise InputError(
            f"There are {len(graphs)} graphs, but --title is given {len(title)} times."
        )
    with located("--highlight"):
        highlighted = Graph(highlight) if highlight else None
    panels = []
    for source, heading in zip(graphs, title or [""] * len(graphs), strict=True):
        read = load_graph(source, format, matrix)
        shaded = read.adjusted if shade is None else node_list(shade, "--shade")
        marked = read.exposures + read.outcomes if mark is None else node_list(mark, "--mark")
        panels.append(
            Panel(
                read.graph,
                heading,
                shaded=list(shaded),
                marked=list(marked),
                dashed=list(read.latents),
                highlighted=highlighted,
            )
        )
    if out:
        draw(panels, out)
    if json:
        picture = {"file": str(out)} if out else {"svg": to_svg(panels)}
        print_json(
            {"graph": panels[0].graph, "graphs": [panel.graph for panel in panels]} | picture
        )
    elif not out:
        print(to_svg(panels), end="")
