"""The entry point: picks the command, and turns errors into messages and exit statuses."""

import gc
import os
import sys
from importlib import import_module
from io import TextIOWrapper

import typer

from upton.core.errors import UptonError

# Each is the function `command` in the module of that name, imported only when needed.
COMMANDS = (
    "list",
    "prove",
    "check",
    "hunt",
    "classes",
    "regress",
    "cpdag",
    "orient",
    "effects",
    "wright",
    "separated",
    "project",
    "greatest",
    "equivalent",
    "members",
    "discover",
    "simulate",
    "draw",
    "convert",
)


def overview() -> None:
    """Prove a claim about causal graphs for all graphs up to n nodes, or find a counterexample."""


def run(arguments: list[str]) -> int:
    """Run one command line, and return its exit status."""
    app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
    app.callback()(overview)
    for name in [name for name in COMMANDS if name in arguments[:1]] or COMMANDS:
        app.command(name)(import_module(f"upton.cli.commands.{name}").command)
    try:
        app(arguments, prog_name="upton")
    except SystemExit as end:
        return int(end.code or 0)
    except UptonError as error:
        return _fail(str(error), error.exit_status)
    except OSError as error:
        return _fail(f"{error.filename}: {error.strerror}." if error.filename else str(error), 2)
    except MemoryError:
        return _fail("Out of memory.", 3)
    return 0


def _fail(message: str, status: int) -> int:
    print(f"upton: {message}", file=sys.stderr)
    return status


def main() -> None:
    # By default, looking for reference cycles takes most of the time on a large graph.
    gc.set_threshold(100_000)
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # What is printed must read back as input.
    status = run(sys.argv[1:])
    try:
        sys.stdout.flush()
    except BrokenPipeError:
        # Python flushes again at exit, and would complain of the reader having gone.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    gc.freeze()  # Or Python looks once more on its way out.
    sys.exit(status)
