from pathlib import Path
from typing import Annotated

import typer

from upton.checking import check
from upton.cli.output import JsonFlag, print_json


def command(
    folder: Annotated[Path, typer.Argument(help="A folder that --out has written.")],
    claims: Annotated[
        list[Path] | None,
        typer.Option(help="Your file of claims, if the certificate is for those."),
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Check a certificate, with no solver."""
    outcome = check(folder, claims=claims or [])
    if as_json:
        print_json(outcome)
    else:
        print(outcome)
    raise typer.Exit(0 if outcome.valid else 1)
