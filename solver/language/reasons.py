"""Why a replayed claim came out as it did."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from upton.core.graph import Graph
from upton.solver.language.values import Reason, Truth, Value


def show(value: Any) -> str:
    """A concrete value as users read it."""
    if isinstance(value, frozenset):
        return "{" + ", ".join(sorted(map(str, value), key=lambda name: (len(name), name))) + "}"
    return ", ".join(map(str, value)) if isinstance(value, tuple) else str(value)


def reasons(truth: Truth, indent: str = "") -> Iterator[Reason]:
    """The facts that settle a concrete truth value."""
    pending = [truth]
    while pending:
        value = pending.pop()
        origin = value._origin
        assert origin is not None
        if origin.because and origin.parts:
            witness = ", ".join(f"{_spelt(part)} = {show(part._plain())}" for part in origin.parts)
            graph = next((part for part in origin.parts if isinstance(part._content, Graph)), None)
            yield _showing(f"{indent}take {witness}:", graph)
            yield from reasons(origin.because[0], indent + "  ")
        elif origin.because:
            pending += reversed(origin.because)
        elif origin.parts:
            yield from _fact(value, indent)
        elif origin.template not in ("True", "False"):
            yield Reason(indent + origin.template)


def _fact(truth: Truth, indent: str) -> Iterator[Reason]:
    origin = truth._origin
    assert origin is not None
    fact = f"{indent}{_spelt(truth)} is {str(truth._content).lower()}"
    why = origin.why and origin.why(*(part._content for part in origin.parts))
    if why:
        yield replace(why, text=f"{fact}: {why.text}", name=_spelt(origin.parts[0]))
    else:
        yield Reason(fact)
    for part in origin.parts:
        if part._origin and part._origin.parts:
            yield _showing(f"{indent}  {_spelt(part)} = {show(part._plain())}", part)


def _showing(text: str, value: Value | None) -> Reason:
    if value is None or not isinstance(value._content, Graph):
        return Reason(text)
    return Reason(text, value._content, name=_spelt(value))


def _spelt(value: Value, depth: int = 0, *, bare: bool = True) -> str:
    assert value._origin is not None
    if depth > 4:
        return "..."
    template, parts = value._origin.template, value._origin.parts
    # An argument needs no brackets of its own; an operand does.
    arguments = template.endswith(")") and not template.startswith(("(", "{}."))
    text = template.format(*(_spelt(part, depth + 1, bare=arguments) for part in parts))
    return text[1:-1] if bare and template.startswith("(") else text
