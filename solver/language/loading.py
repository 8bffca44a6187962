"""Reading the claims in a user's file."""

import ast
import sys
from pathlib import Path
from types import ModuleType
from typing import Any

from upton.core.errors import InputError
from upton.solver.language.claim import Claim
from upton.solver.language.errors import blaming


def run_file(path: Path) -> dict[str, Any]:
    """The names that a Python file defines. Like a script, it can import the files beside it."""
    source = path.read_bytes()
    module = ModuleType(f"upton_file_{path.stem}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    sys.path.append(str(path.parent.absolute()))
    # Compiled afresh: cached bytecode can outlive an edit that is made within the same second.
    with blaming(str(path)):
        exec(compile(source, str(path), "exec", dont_inherit=True), vars(module))
    return vars(module)


def claims_in(path: Path) -> list[Claim]:
    defined = [value for value in run_file(path).values() if isinstance(value, Claim)]
    own = [claim for claim in defined if claim.function.__code__.co_filename == str(path)]
    if not own:
        raise InputError(f"{path} has no function marked with @claim.")
    _refuse_hidden(path, {claim.function.__name__ for claim in own})
    return list(dict.fromkeys(own))


def _refuse_hidden(path: Path, names: set[str]) -> None:
    """A claim that a later one of the same name replaces would pass without being tried."""
    lines: dict[str, int] = {}
    for node in ast.parse(path.read_bytes()).body:
        if isinstance(node, ast.FunctionDef) and node.name in names:
            if node.name in lines:
                raise InputError(
                    f"{path}, line {node.lineno}: `{node.name}` is already defined on line "
                    f"{lines[node.name]}. Rename one."
                )
            lines[node.name] = node.lineno
