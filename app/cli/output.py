"""Results go to standard output, as text or as JSON."""

import json
from typing import Annotated, Any

import typer

JsonFlag = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]


def print_json(result: object) -> None:
    """Print `result`, in which any object with an `as_json` method may stand."""
    print(json.dumps(result, ensure_ascii=False, default=_plain))


def _plain(value: Any) -> Any:
    return sorted(value, key=str) if isinstance(value, set | frozenset) else value.as_json()
