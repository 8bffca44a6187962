"""The gate factory.

A bit is a gate's number, or minus that number for its negation. The factory folds constants, makes
each distinct gate once, and numbers a gate after its operands. Gates go into the circuit of the
innermost `with circuit.building()` block.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import wraps
from typing import Any, ParamSpec, TypeVar

Bit = int
TRUE: Bit = 1
FALSE: Bit = -1

P = ParamSpec("P")
R = TypeVar("R")


@dataclass(frozen=True, slots=True)
class ForAll:
    """True when `body` is true for all values of `variables`.

    `near` does not bear on the meaning: values close to it are the first to be tried.
    """

    variables: tuple[Bit, ...]
    body: Bit
    near: tuple[Bit, ...]


@dataclass(frozen=True, slots=True)
class Maze:
    """States with conditional starts and steps. The gates after it say which are reached."""

    starts: tuple[Bit, ...]
    steps: tuple[tuple[int, int, Bit], ...]


@dataclass(frozen=True, slots=True)
class Reached:
    maze: int
    state: int


And = tuple[Bit, ...]
Gate = And | ForAll | Maze | Reached | None  # None is an input.


def operands(gate: Gate) -> tuple[Bit, ...]:
    if isinstance(gate, tuple):
        return gate
    if isinstance(gate, Reached):
        return (gate.maze,)
    if isinstance(gate, Maze):
        return (*gate.starts, *(bit for _, _, bit in gate.steps))
    return () if gate is None else (gate.body, *gate.variables, *gate.near)


def mask_of(inputs: Iterable[Bit]) -> int:
    return sum(1 << number for number in inputs)


class Circuit:
    def __init__(self) -> None:
        # Number 0 has no negation, so it is left unused. TRUE is the empty conjunction.
        self.gates: list[Gate] = [None, ()]
        self.numbers: dict[Gate, int] = {(): TRUE}
        self.memo: dict[Hashable, Any] = {}

    @contextmanager
    def building(self) -> Iterator["Circuit"]:
        token = _current.set(self)
        try:
            yield self
        finally:
            _current.reset(token)

    def twin(self) -> "Circuit":
        """The same gates under the same numbers, to build on without changing this circuit."""
        twin = Circuit()
        twin.gates, twin.numbers = self.gates.copy(), self.numbers.copy()
        return twin

    def number(self, gate: Gate) -> Bit:
        number = self.numbers.setdefault(gate, len(self.gates))
        if number == len(self.gates):
            self.gates.append(gate)
        return number

    def cone(self, bits: Iterable[Bit]) -> list[int]:
        """The numbers of the gates that `bits` rest on, operands first."""
        gates = self.gates
        seen: set[int] = set()
        layer = set(map(abs, bits))
        while layer:
            seen |= layer
            layer = {abs(bit) for number in layer for bit in operands(gates[number])} - seen
        return sorted(seen)

    def supports(self, bits: Iterable[Bit]) -> dict[int, int]:
        """For each gate under `bits`, a mask of the inputs that it uses and does not bind."""
        masks: dict[int, int] = {}
        for number in self.cone(bits):
            gate = self.gates[number]
            mask = 1 << number if gate is None else 0
            for operand in operands(gate):
                mask |= masks[abs(operand)]
            masks[number] = mask & ~mask_of(gate.variables) if isinstance(gate, ForAll) else mask
        return masks

    def conjuncts(self, bit: Bit) -> list[Bit]:
        """Bits, none of them a conjunction, that are all true exactly when `bit` is."""
        found, stack = {bit: None}, [bit]
        for part in stack:
            gate = self.gates[abs(part)]
            if part > 0 and isinstance(gate, tuple):
                stack += [operand for operand in gate if operand not in found]
                found.update(dict.fromkeys(gate))
        return [part for part in found if part < 0 or not isinstance(self.gates[part], tuple)]


_current: ContextVar[Circuit] = ContextVar("circuit")
current = _current.get


def shared(definition: Callable[P, R]) -> Callable[P, R]:
    """Build the gates of `definition` once for each circuit and arguments."""

    @wraps(definition)
    def remembered(*arguments: P.args, **options: P.kwargs) -> R:
        memo: dict[Hashable, R] = current().memo
        key = (definition, arguments, *options.items())
        if key not in memo:
            memo[key] = definition(*arguments, **options)
        return memo[key]

    return remembered


def fresh() -> Bit:
    gates = current().gates
    gates.append(None)
    return len(gates) - 1


def constant(value: object) -> Bit:
    return TRUE if value else FALSE


def every(bits: Iterable[Bit]) -> Bit:
    kept = set(bits)
    if FALSE in kept:
        return FALSE
    kept.discard(TRUE)
    if len(kept) == 1:
        return kept.pop()
    for bit in kept:
        if -bit in kept:
            return FALSE
    return current().number(tuple(sorted(kept)))


def some(bits: Iterable[Bit]) -> Bit:
    return -every([-bit for bit in bits])


def both(*bits: Bit) -> Bit:
    return every(bits)


def either(*bits: Bit) -> Bit:
    return some(bits)


def implies(premise: Bit, conclusion: Bit) -> Bit:
    return -both(premise, -conclusion)


def same(left: Bit, right: Bit) -> Bit:
    return both(implies(left, right), implies(right, left))


def choose(condition: Bit, then: Bit, otherwise: Bit) -> Bit:
    return then if then == otherwise else either(both(condition, then), both(-condition, otherwise))


def for_all(variables: Iterable[Bit], body: Bit, near: Iterable[Bit] | None = None) -> Bit:
    """`variables` are fresh inputs that are used in `body` and nowhere else."""
    bound = tuple(variables)
    if not bound or body in (TRUE, FALSE):
        return body
    return current().number(ForAll(bound, body, tuple(near or [FALSE] * len(bound))))


def exists(variables: Iterable[Bit], body: Bit) -> Bit:
    return -for_all(variables, -body)


@contextmanager
def collecting_inputs() -> Iterator[list[Bit]]:
    """A list that, after the block, holds the inputs made in it."""
    gates = current().gates
    first = len(gates)
    inputs: list[Bit] = []
    yield inputs
    inputs += [number for number in range(first, len(gates)) if gates[number] is None]
