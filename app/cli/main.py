"""The entry point: picks the command, and turns errors into messages and exit statuses."""

import errno
import gc
import os
import signal
import sys
from contextlib import suppress
from importlib import import_module
from io import TextIOWrapper

from upton.core.errors import UptonError
from upton.core.interrupts import ignore_quick_repeats

# What a shell reports for SIGINT and SIGPIPE.
INTERRUPTED, READER_GONE = 130, 141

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
    try:
        status = _dispatch(arguments)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return _fail("Interrupted.", INTERRUPTED)
    except BrokenPipeError:
        return READER_GONE
    except UptonError as error:
        return _fail(str(error), error.exit_status)
    except MemoryError:
        return _fail("Out of memory.", 3)
    except OSError as error:
        if error.errno == errno.ENOMEM:
            return _fail("Out of memory.", 3)
        place = f"{error.filename}: " if error.filename else ""
        return _fail(f"{place}{error.strerror}." if error.strerror else str(error), 2)
    except ImportError as error:
        return _fail(f"A library is damaged, or there is no memory to load it: {error}", 2)
    return status


def _dispatch(arguments: list[str]) -> int:
    import typer  # Here, so that Ctrl-C during the import is caught.

    app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
    app.callback()(overview)
    for name in [name for name in COMMANDS if name in arguments[:1]] or COMMANDS:
        app.command(name)(import_module(f"upton.cli.commands.{name}").command)
    try:
        app(arguments, prog_name="upton")
    except SystemExit as end:
        # typer says nothing of Ctrl-C, and gives a closed pipe the status of a refuted claim.
        if end.code == INTERRUPTED:
            raise KeyboardInterrupt from None
        return READER_GONE if isinstance(end.__context__, BrokenPipeError) else int(end.code or 0)
    return 0


def _fail(message: str, status: int) -> int:
    with suppress(OSError):
        print(f"upton: {message}", file=sys.stderr)
    return status


def main() -> None:
    # By default, looking for reference cycles takes most of the time on a large graph.
    gc.set_threshold(100_000)
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:  # The caller closed it.
            setattr(sys, name, open(os.devnull, "r+", encoding="utf-8"))  # noqa: PTH123, SIM115
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # What is printed must read back as input.
    ignore_quick_repeats()
    status = run(sys.argv[1:])
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The work is over, and its status must stand.
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            # Python flushes again at exit, and would complain again.
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    gc.freeze()  # Or Python looks once more on its way out.
    sys.exit(status)
