"""The option `--draw FILE`, which is checked before a command starts its work."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from upton.core.pictures.panel import Panel


def checked_destination(path: Path | None) -> Path | None:
    if path is not None:
        from upton.core.pictures.drawing import check_destination

        check_destination(path)
    return path


def save_picture(panels: "Panel | Iterable[Panel]", path: Path) -> None:
    """As `draw`, whose code a command loads only if a picture is asked for."""
    from upton.core.pictures.drawing import draw

    draw(panels, path)


DrawOption = Annotated[
    Path | None,
    typer.Option(
        "--draw",
        metavar="FILE",
        callback=checked_destination,
        help="Also draw the result, as .svg, .png, .pdf or .tex (TikZ).",
    ),
]
