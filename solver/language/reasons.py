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
            graphs = [part._content for part in origin.parts if isinstance(part._content, Graph)]
            yield Reason(f"{indent}take {witness}:", graphs[0] if graphs else None)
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
    yield replace(why, text=f"{fact}: {why.text}") if why else Reason(fact)
    for part in origin.parts:
        if part._origin and part._origin.parts:
            graph = part._content if isinstance(part._content, Graph) else None
            yield Reason(f"{indent}  {_spelt(part)} = {show(part._plain())}", graph)


def _spelt(value: Value, depth: int = 0) -> str:
    assert value._origin is not None
    if depth > 4:
        return "..."
    template, parts = value._origin.template, value._origin.parts
    text = template.format(*(_spelt(part, depth + 1) for part in parts))
    return text[1:-1] if template.startswith("(") and depth == 0 else text
