from pathlib import Path
from typing import Annotated

import typer

from upton.cli.drawing import DrawOption, save_picture
from upton.cli.inputs import node_list
from upton.cli.output import JsonFlag, print_json
from upton.core.data.discovery import ALPHA, discover


def command(
    file: Annotated[
        Path,
        typer.Argument(
            metavar="FILE",
            help="A table with the columns path, time and one for each variable (- for standard "
            "input); or a .npy array indexed by path, time and variable.",
        ),
    ],
    alpha: Annotated[float, typer.Option(help="The level of each test.")] = ALPHA,
    variables: Annotated[
        list[str] | None, typer.Option(metavar="NAMES", help="The variables to use. Default: all.")
    ] = None,
    names: Annotated[
        str | None,
        typer.Option("--names", metavar="NAMES", help="An array's variables. Default: X1, X2, ..."),
    ] = None,
    degree: Annotated[
        int, typer.Option(help="Allow drifts with powers of each variable up to this: 1, 2 or 3.")
    ] = 1,
    windows: Annotated[
        int | None, typer.Option(help="How often to split the paths into past and future.")
    ] = None,
    horizon: Annotated[float | None, typer.Option(help="How long each future lasts.")] = None,
    max_given: Annotated[
        int | None, typer.Option(help="Condition on at most this many other variables.")
    ] = None,
    draw: DrawOption = None,
    json: JsonFlag = False,
) -> None:
    """Estimate the greatest equivalent dependency graph of a process from its sample paths."""
    result = discover(
        file,
        alpha=alpha,
        variables=None if variables is None else node_list(variables, "--variables"),
        names=None if names is None else node_list(names, "--names"),
        degree=degree,
        windows=windows,
        horizon=horizon,
        max_given=max_given,
    )
    if draw:
        save_picture(result.panel, draw)
    if json:
        print_json(result)
    else:
        print(result)
