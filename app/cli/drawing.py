"""The option `--draw FILE`, which is checked before a command starts its work."""

from pathlib import Path
from typing import Annotated

import typer


def checked_destination(path: Path | None) -> Path | None:
    if path is not None:
        from upton.core.pictures.drawing import check_destination

        check_destination(path)
    return path


DrawOption = Annotated[
    Path | None,
    typer.Option(
        "--draw",
        metavar="FILE",
        callback=checked_destination,
        help="Also draw the result, as .svg, .png, .pdf or .tex (TikZ).",
    ),
]
