"""Evaluating gates on many assignments at once, each being one binary digit of an integer."""

from collections.abc import Iterable, Mapping
from functools import cache

from upton.encodings.logic.circuit import Bit, Circuit, ForAll, Maze, Reached


def evaluate(circuit: Circuit, cone: Iterable[int], inputs: Mapping[Bit, int]) -> dict[Bit, int]:
    """The digits of each bit in `cone`, which holds no quantifier. -1 is true in every digit."""
    values: dict[Bit, int] = {}
    mazes: dict[int, list[int]] = {}
    for number in cone:
        gate = circuit.gates[number]
        if isinstance(gate, tuple):
            value = -1
            for operand in gate:
                value &= values[operand]
        elif isinstance(gate, Reached):
            value = mazes[gate.maze][gate.state]
        elif isinstance(gate, Maze):
            mazes[number] = _flood(gate, values)
            continue
        elif isinstance(gate, ForAll):
            raise TypeError("a quantifier needs an engine")
        else:
            value = inputs[number]
        values[number], values[-number] = value, ~value
    return values


def _flood(maze: Maze, values: Mapping[Bit, int]) -> list[int]:
    steps = [(s, t, values[bit]) for s, t, bit in maze.steps if values[bit]]
    reached, before = [values[bit] for bit in maze.starts], None
    while reached != before:
        before = reached.copy()
        for s, t, value in steps:
            reached[t] |= reached[s] & value
    return reached


@cache
def columns(count: int) -> tuple[int, ...]:
    """Digits for `count` inputs, such that digit k spells out the binary number k."""
    everything = (1 << (1 << count)) - 1
    return tuple(everything // ((1 << (1 << i)) + 1) << (1 << i) for i in range(count))
