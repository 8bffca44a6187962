"""Refusing comparisons that Python settles by identity, without asking the values.

`u is v` is False whichever nodes the two stand for, and so is `g.parents == h.parents`. No method
of a value is called, so only the claim's code shows the mistake.
"""

import dis
from collections.abc import Iterator
from functools import lru_cache
from inspect import getclosurevars, isfunction, unwrap
from itertools import pairwise
from types import CodeType
from typing import Any

from upton.solver.language.errors import Misuse, blaming
from upton.solver.language.values import SORTS


@lru_cache
def refuse_identity(function: Any) -> None:
    for code in _codes(unwrap(function)):
        steps = (step for step in dis.get_instructions(code) if step.opname != "EXTENDED_ARG")
        for operand, step in pairwise(steps):
            if mistake := _mistake(operand, step):
                with blaming(code.co_filename, (step.positions and step.positions.lineno) or 1):
                    raise Misuse(mistake)


def _mistake(operand: dis.Instruction, step: dis.Instruction) -> str:
    if step.opname == "IS_OP" and (operand.opname, operand.argval) != ("LOAD_CONST", None):
        return "`is` cannot see what a symbolic value stands for. Use == and !="
    compared = (operand.opname, step.opname) == ("LOAD_ATTR", "COMPARE_OP")
    if compared and any(isfunction(getattr(x, operand.argval, None)) for x in SORTS.values()):
        return f"`{operand.argval}` is a method. Call it, and compare what it returns"
    return ""


def _codes(function: Any) -> Iterator[CodeType]:
    """The code of `function`, of the functions inside it, and of its helpers in the same file."""
    filename, functions = function.__code__.co_filename, [function]
    for owner in functions:
        codes, named = [owner.__code__], [*getclosurevars(owner).nonlocals.values()]
        for code in codes:
            codes += [inner for inner in code.co_consts if isinstance(inner, CodeType)]
            named += map(owner.__globals__.get, code.co_names)
        yield from codes
        for helper in filter(isfunction, named):
            if helper.__code__.co_filename == filename and helper not in functions:
                functions.append(helper)
