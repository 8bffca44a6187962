"""The engines by name. Each is a module, imported when it is first used."""

from importlib import import_module
from pathlib import Path
from typing import Literal, Protocol, cast, get_args

from upton.core.errors import InputError
from upton.solver.engines.budget import Answer, Budget
from upton.solver.translation.formula import Formula

EngineName = Literal["sat", "smt", "sweep"]


class Engine(Protocol):
    # What an answer of "no solution" rests on.
    TRUSTS: str

    def decide(self, formula: Formula, budget: Budget, keep: Path | None = None) -> Answer: ...


def engine(name: str) -> Engine:
    if name not in get_args(EngineName):
        raise InputError(f"The engines are {', '.join(get_args(EngineName))}, not {name!r}.")
    return cast(Engine, import_module(f"upton.solver.engines.{name}"))
