"""Turning mazes and quantifiers into facts about plain gates.

An engine sees a `Reached` or `ForAll` gate as a variable of its own, tied down by facts. Every
fact is true when these variables have their real values, and the fresh inputs made here are well
chosen. So if the facts have no solution, neither has the formula, whichever instances were added.
Facts are made only for the sign with which a gate is needed.
"""

from collections.abc import Iterable

from upton.encodings.logic.circuit import (
    FALSE,
    TRUE,
    And,
    Bit,
    ForAll,
    Maze,
    Reached,
    both,
    constant,
    fresh,
)
from upton.encodings.logic.reachability import eliminate
from upton.encodings.logic.substitution import instantiate
from upton.solver.translation.formula import Formula

Clause = tuple[Bit, ...]
# A quantifier, by its place in `Grounding.universals`, and a 0 or 1 for each of its variables.
Instance = tuple[int, str]


class Grounding:
    def __init__(self, formula: Formula) -> None:
        self.circuit = formula.circuit
        # The quantifiers that are needed true. Their instances are added one at a time.
        self.universals: list[Bit] = []
        self.instances: list[Instance] = []
        self._needed: set[Bit] = {TRUE, FALSE}
        self._gates: list[tuple[Bit, And]] = []
        self._facts: list[Clause] = [(TRUE,)]
        with self.circuit.building():
            self._need(self._require(formula.root))

    def add(self, instance: Instance) -> None:
        place, digits = instance
        universal = self.universals[place]
        gate = self.circuit.gates[universal]
        assert isinstance(gate, ForAll)
        self.instances.append(instance)
        with self.circuit.building():
            body = instantiate(gate.body, gate.variables, [constant(d == "1") for d in digits])
            self._need(self._require(body, unless=(-universal,)))

    def news(self) -> tuple[list[tuple[Bit, And]], list[Clause]]:
        """The conjunctions, with the sign needed, and the facts, since the last call."""
        news = self._gates, self._facts
        self._gates, self._facts = [], []
        return news

    def clauses(self) -> list[Clause]:
        """The news as clauses, by the translation of Plaisted and Greenbaum."""
        gates, clauses = self.news()
        for bit, operands in gates:
            if bit > 0:
                clauses += [(-bit, operand) for operand in operands]
            else:
                clauses.append((-bit, *[-operand for operand in operands]))
        return clauses

    def _require(self, bit: Bit, unless: Clause = ()) -> list[Bit]:
        """Assert `bit`, and return the bits that its facts need."""
        needed: list[Bit] = []
        for part in self.circuit.conjuncts(bit):
            gate = self.circuit.gates[abs(part)]
            options = [-x for x in gate] if gate and isinstance(gate, tuple) else [part]
            self._facts.append((*unless, *options))
            needed += options
        return needed

    def _need(self, bits: Iterable[Bit]) -> None:
        """Add facts by which each of `bits`, if it is true in a solution, is really true."""
        gates, needed, pending = self.circuit.gates, self._needed, list(bits)
        while pending:
            bit = pending.pop()
            if bit in needed:
                continue
            needed.add(bit)
            gate = gates[abs(bit)]
            if isinstance(gate, tuple):
                self._gates.append((bit, gate))
                pending += gate if bit > 0 else [-operand for operand in gate]
            elif isinstance(gate, Reached):
                pending += self._maze(gate.maze, reached=bit > 0)
            elif isinstance(gate, ForAll) and bit > 0:
                self.universals.append(bit)
            elif isinstance(gate, ForAll):
                witness = [fresh() for _ in gate.variables]
                pending += self._require(-instantiate(gate.body, gate.variables, witness), (-bit,))

    def _maze(self, number: int, *, reached: bool) -> list[Bit]:
        maze = self.circuit.gates[number]
        assert isinstance(maze, Maze)
        at = [self.circuit.number(Reached(number, state)) for state in range(len(maze.starts))]
        self._needed.update(bit if reached else -bit for bit in at)
        if not reached:
            # A set that holds the starts and is closed under the steps holds all that is reached.
            self._facts += [
                (-start, at[s]) for s, start in enumerate(maze.starts) if start != FALSE
            ]
            self._facts += [(-at[s], -bit, at[t]) for s, t, bit in maze.steps]
            return [*(-start for start in maze.starts), *(-bit for _, _, bit in maze.steps)]
        needed: list[Bit] = []
        for state, start, sources in eliminate(maze):
            ways = [start, *(both(at[s], bit) for s, bit in sources.items())]
            self._facts.append((-at[state], *ways))
            needed += ways
        return needed
