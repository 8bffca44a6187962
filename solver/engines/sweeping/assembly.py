"""Turning gates into a program for the machine.

A maze is flooded until no state gains an assignment. A quantifier is a loop over the values of its
variables, and holds only the gates that depend on them. Neither shares logic with the clauses that
the other engines get, so that the sweep is a second opinion on those too.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import reduce
from itertools import groupby

import numpy as np

from upton.encodings.logic.circuit import TRUE, Bit, Circuit, ForAll, Maze, Reached, mask_of
from upton.solver.engines.sweeping import machine as op
from upton.solver.engines.sweeping.machine import Program
from upton.solver.engines.sweeping.slices import Words

# Given conditions and inputs: a row of codes for each assignment that meets them.
Values = Callable[[Sequence[Bit], Sequence[Bit]], Words]

# Operations whose `a` is an operand, and those whose `b` is one too.
READS_A = {op.AND, op.GAIN, op.START, op.OUTPUT, op.DIGIT}
READS_B = {op.AND, op.GAIN}
USUAL_FLOODS = 2


def assemble(
    circuit: Circuit, bits: Sequence[Bit], inputs: Sequence[Bit], values: Values
) -> Program:
    """The program whose outputs are `bits`, when digit i of a code is `inputs[i]`."""
    assembly = _Assembly(circuit, circuit.supports(bits), values)
    for digit, number in enumerate(inputs):
        assembly.known[number] = assembly.make(op.INPUT, 0, digit)
    assembly.gates(bits, mask_of(inputs))
    for row, bit in enumerate(bits):
        assembly.emit(op.OUTPUT, 0, assembly.operand(bit), row)
    code, registers = _allocated(assembly.code, assembly.last_use)
    width = max((table.shape[1] for table in assembly.tables), default=1)
    widened = [np.pad(table, ((0, 0), (0, width - table.shape[1]))) for table in assembly.tables]
    tables = np.vstack([np.zeros((1, width), np.uint64), *widened])
    return Program(np.array(code, np.int64), tables, registers, len(bits), assembly.work)


class _Assembly:
    """Each result gets a register of its own at first. Register 0 is false throughout."""

    def __init__(self, circuit: Circuit, supports: dict[int, int], values: Values) -> None:
        self.circuit, self.supports, self.values = circuit, supports, values
        self.code: list[list[int]] = []
        self.last_use: list[int] = []
        self.known: dict[int, int] = {}
        self.tables: list[Words] = []
        self.work, self.repeats = 0, 1
        self.make(op.CLEAR, 0, 0)

    def operand(self, bit: Bit) -> int:
        return int(bit > 0) if abs(bit) == TRUE else 2 * self.known[abs(bit)] + (bit < 0)

    def emit(self, operation: int, target: int, a: int, b: int) -> None:
        self.code.append([operation, target, a, b])
        self.work += self.repeats
        for register in _registers(self.code[-1]):
            self.last_use[register] = len(self.code) - 1

    def make(self, operation: int, a: int, b: int) -> int:
        self.last_use.append(0)
        self.emit(operation, len(self.last_use) - 1, a, b)
        return len(self.last_use) - 1

    @contextmanager
    def loop(self, repeats: int) -> Iterator[int]:
        """Yields the loop's first line. Registers from before the loop must outlive it."""
        first, older, before = len(self.code), len(self.last_use), self.repeats
        self.repeats *= repeats
        yield first
        self.repeats = before
        for instruction in self.code[first:]:
            for register in _registers(instruction):
                if register < older:
                    self.last_use[register] = len(self.code) - 1

    def gates(self, bits: Sequence[Bit], given: int) -> None:
        """Compute the gates under `bits` that need no inputs but those in the mask `given`."""
        for number in self.circuit.cone(bits):
            if number == TRUE or number in self.known or self.supports[number] & ~given:
                continue
            gate = self.circuit.gates[number]
            assert gate is not None
            if isinstance(gate, Reached):
                register = self.known[gate.maze] + gate.state
            elif isinstance(gate, Maze):
                register = self.maze(gate)
            elif isinstance(gate, ForAll):
                register = self.make(op.START, 2 * self.counterexample(gate, given) + 1, 0)
            else:
                register = self.conjunction(gate) >> 1
            self.known[number] = register

    def conjunction(self, bits: Sequence[Bit]) -> int:
        operands = [*map(self.operand, bits), *[self.operand(TRUE)] * (2 - len(bits))]
        return reduce(lambda a, b: 2 * self.make(op.AND, a, b), operands)

    def maze(self, maze: Maze) -> int:
        """The first of the registers that hold the states, in order."""
        states = [self.make(op.START, self.operand(bit), 0) for bit in maze.starts]
        with self.loop(USUAL_FLOODS) as first:
            for source, steps in groupby(sorted(maze.steps), key=lambda step: step[0]):
                self.emit(op.VISIT, states[source], 0, 0)
                visit = self.code[-1]
                for _, target, bit in steps:
                    self.emit(op.GAIN, states[target], 2 * states[source], self.operand(bit))
                visit[3] = len(self.code)
            self.emit(op.REPEAT, 0, 0, first)
        return states[0]

    def counterexample(self, gate: ForAll, given: int) -> int:
        """The register that says: some values of the variables make the body false."""
        variables = [n for n in gate.variables if self.supports[abs(gate.body)] >> n & 1]
        bound, parts = mask_of(variables), self.circuit.conjuncts(-gate.body)
        rest = [bit for bit in parts if self.supports[abs(bit)] & ~bound]
        table = self.values(sorted({*parts} - {*rest}), variables)
        start = 1 + sum(map(len, self.tables))
        self.tables.append(table)
        found, outside = self.make(op.FIRST, 0, start), self.known
        if len(table):
            self.known = {n: r for n, r in outside.items() if not self.supports.get(n, 0) & bound}
            with self.loop(len(table)) as first:
                for digit, number in enumerate(variables):
                    self.known[number] = self.make(op.DIGIT, 2 * found, digit)
                self.gates(rest, given | bound)
                self.emit(op.GAIN, found, self.conjunction(rest), self.operand(TRUE))
                self.emit(op.NEXT, found, start + len(table), first)
            self.known = outside
        return found


def _registers(instruction: list[int]) -> tuple[int, ...]:
    operation, target, a, b = instruction
    if operation in READS_B:
        return target, a >> 1, b >> 1
    return (target, a >> 1) if operation in READS_A else (target,)


def _allocated(code: list[list[int]], last_use: list[int]) -> tuple[list[list[int]], int]:
    """The code with each register used again after its last use, so that they stay in cache."""
    ending: dict[int, list[int]] = {}
    for register, line in enumerate(last_use):
        ending.setdefault(line, []).append(register)
    places: dict[int, int] = {}
    free: list[int] = []
    count = 0
    for line, instruction in enumerate(code):
        operation, target, a, b = instruction
        if target not in places:
            places[target] = free.pop() if free else count
            count = max(count, places[target] + 1)
        instruction[1] = places[target]
        if operation in READS_A:
            instruction[2] = 2 * places[a >> 1] + (a & 1)
        if operation in READS_B:
            instruction[3] = 2 * places[b >> 1] + (b & 1)
        free += [places[register] for register in ending.get(line, ())]
    return code, count
