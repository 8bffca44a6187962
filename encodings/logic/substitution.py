"""Rebuilding gates with other bits in place of some inputs."""

from collections.abc import Iterable, Mapping, Sequence

from upton.encodings.logic.circuit import (
    Bit,
    Circuit,
    ForAll,
    Maze,
    Reached,
    current,
    every,
    for_all,
    fresh,
    operands,
    shared,
)
from upton.encodings.logic.reachability import reachable


def copy(source: Circuit, bits: Sequence[Bit], values: Mapping[Bit, Bit]) -> list[Bit]:
    """Copy `bits` into the current circuit. An input becomes its value, or else a fresh input."""
    cone = source.cone(bits)
    inputs = {n: values.get(n) or fresh() for n in cone if source.gates[n] is None}
    return _rebuild(source, cone, inputs, bits)


def instantiate(bit: Bit, variables: tuple[Bit, ...], values: Iterable[Bit]) -> Bit:
    """`bit` with `values` in place of `variables`, which no quantifier inside it binds."""
    inputs = dict(zip(variables, values, strict=True))
    return _rebuild(current(), _dependants(bit, variables), inputs, [bit])[0]


@shared
def _dependants(bit: Bit, variables: tuple[Bit, ...]) -> list[int]:
    circuit = current()
    found = set(variables)
    for number in circuit.cone([bit]):
        if not found.isdisjoint(map(abs, operands(circuit.gates[number]))):
            found.add(number)
    return sorted(found)


def _rebuild(
    source: Circuit, numbers: list[int], inputs: Mapping[Bit, Bit], bits: Sequence[Bit]
) -> list[Bit]:
    images = {**inputs, **{-number: -bit for number, bit in inputs.items()}}
    image = images.get
    mazes: dict[int, tuple[Bit, ...]] = {}
    for number in numbers:
        gate = source.gates[number]
        if isinstance(gate, tuple):
            bit = every(map(image, gate, gate))
        elif isinstance(gate, Reached):
            bit = mazes[gate.maze][gate.state]
        elif isinstance(gate, ForAll):
            bound = [image(x, x) for x in gate.variables]
            bit = for_all(bound, image(gate.body, gate.body), [image(x, x) for x in gate.near])
        else:
            if isinstance(gate, Maze):
                starts = [image(x, x) for x in gate.starts]
                mazes[number] = reachable(starts, [(s, t, image(x, x)) for s, t, x in gate.steps])
            continue
        images[number], images[-number] = bit, -bit
    return [image(bit, bit) for bit in bits]
