"""Which states a walk can reach, when its starts and steps depend on bits."""

from collections.abc import Iterable, Iterator, Sequence

from upton.encodings.logic.circuit import (
    FALSE,
    TRUE,
    Bit,
    Maze,
    Reached,
    both,
    current,
    either,
    some,
)

Step = tuple[int, int, Bit]


def reachable(starts: Sequence[Bit], steps: Iterable[Step]) -> tuple[Bit, ...]:
    """For each state: does some walk along true steps lead to it from a true start?

    Only states that may lead to one another need a maze; the rest become plain gates.
    """
    reached = list(starts)
    possible = [(s, t, bit) for s, t, bit in steps if bit != FALSE and s != t]
    certain = [(s, t) for s, t, bit in possible if bit == TRUE]
    while gained := [t for s, t in certain if reached[s] == TRUE != reached[t]]:
        for state in gained:
            reached[state] = TRUE
    into: list[dict[int, Bit]] = [{} for _ in starts]
    for s, t, bit in possible:
        if reached[t] != TRUE:
            into[t][s] = either(into[t][s], bit) if s in into[t] else bit

    for block in _blocks(into):
        inside = {state: i for i, state in enumerate(block)}
        entries = tuple(
            some(
                [reached[t], *(both(reached[s], x) for s, x in into[t].items() if s not in inside)]
            )
            for t in block
        )
        inner = [
            (inside[s], inside[t], x) for t in block for s, x in into[t].items() if s in inside
        ]
        for state, bit in zip(block, _enter(entries, inner), strict=True):
            reached[state] = bit
    return tuple(reached)


def _enter(starts: tuple[Bit, ...], steps: list[Step]) -> tuple[Bit, ...]:
    if not steps or set(starts) == {FALSE}:
        return starts
    if TRUE in starts:
        return reachable(starts, steps)
    circuit = current()
    maze = circuit.number(Maze(starts, tuple(sorted(steps))))
    return tuple(circuit.number(Reached(maze, state)) for state in range(len(starts)))


def _blocks(into: list[dict[int, Bit]]) -> list[list[int]]:
    """The strongly connected components of the possible steps, sources first."""
    before = [sum(1 << s for s in sources) | 1 << t for t, sources in enumerate(into)]
    for via in range(len(into)):
        through = before[via]
        before = [mask | through if mask >> via & 1 else mask for mask in before]
    blocks: dict[int, list[int]] = {}
    for state, mask in enumerate(before):
        blocks.setdefault(mask, []).append(state)
    return [blocks[mask] for mask in sorted(blocks, key=int.bit_count)]


def eliminate(maze: Maze) -> Iterator[tuple[int, Bit, dict[int, Bit]]]:
    """The maze without cycles: each state, its start, and its steps from states yielded later.

    This is Gaussian elimination. Once a state is yielded, the walks through it become starts and
    steps of the remaining states, so which of those are reached does not change.
    """
    starts = dict(enumerate(maze.starts))
    into: dict[int, dict[int, Bit]] = {state: {} for state in starts}
    out: dict[int, dict[int, None]] = {state: {} for state in starts}
    for s, t, bit in maze.steps:
        into[t][s], out[s][t] = bit, None
    while starts:
        via = min(starts, key=lambda state: len(into[state]) * len(out[state]))
        start, sources = starts.pop(via), into.pop(via)
        yield via, start, sources
        for s in sources:
            del out[s][via]
        for t in out.pop(via):
            onward = into[t].pop(via)
            starts[t] = either(starts[t], both(start, onward))
            for s, bit in sources.items():
                if s != t:
                    into[t][s], out[s][t] = either(into[t].get(s, FALSE), both(bit, onward)), None
