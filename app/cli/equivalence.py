"""The options that `equivalent`, `greatest` and `members` share."""

from typing import Annotated

import typer

from upton.solver.equivalence.task import Kind, Separation

KindOption = Annotated[
    Kind | None,
    typer.Option(
        help="The graphs in the class. Default: dmg if there is a bidirected edge, else dg."
    ),
]
SeparationOption = Annotated[Separation, typer.Option(help="What equivalent graphs agree on.")]
TimeoutOption = Annotated[
    float | None, typer.Option(metavar="SECONDS", help="Give up after this long, with status 3.")
]
