"""Evaluating a definition on a whole batch of concrete inputs at once.

A batch of graphs is an array indexed by input, edge type and two nodes. A batch of node sets is
indexed by input and node. Each input becomes one binary digit of the circuit's values.
"""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from upton.encodings.graphs.structures import free_edges, free_nodes
from upton.encodings.logic.circuit import FALSE, Circuit
from upton.encodings.logic.evaluation import evaluate

Bits = NDArray[np.bool_]
Indices = NDArray[np.intp]

# In the order of the fields of `Edges`.
ARROW, LINE, ARC = range(3)


class Layout(NamedTuple):
    """The edges that occur in a batch. The others are constants, as some definitions demand."""

    lines: bool
    arcs: bool
    loops: bool


def tabulate(definition: Callable[..., Any], *batches: Bits) -> Bits:
    """The value of a definition without quantifiers, for each input of the batches."""
    count, size = len(batches[0]), batches[0].shape[-1]
    circuit, cone, blanks, outputs = _built(definition, size, tuple(map(_layout, batches)))
    inputs = {}
    for blank, batch in zip(blanks, batches, strict=True):
        columns = np.packbits(batch.reshape(count, len(blank)).T, axis=1, bitorder="little")
        for bit, column in zip(blank, columns, strict=True):
            if bit != FALSE:
                inputs[bit] = int.from_bytes(column.tobytes(), "little")
    values, width = evaluate(circuit, cone, inputs), count // 8 + 1
    digits = (1 << count) - 1
    packed = b"".join(
        (values[bit] & digits).to_bytes(width, "little") for bit in outputs.ravel().tolist()
    )
    rows = np.frombuffer(packed, np.uint8).reshape(outputs.size, width)
    table = np.unpackbits(rows, axis=1, count=count, bitorder="little").T
    return table.astype(np.bool_, order="C").reshape(count, *outputs.shape)


def _layout(batch: Bits) -> Layout | None:
    if batch.ndim == 2:
        return None
    seen: Any = batch.any(axis=0)
    return Layout(*(bool(x.any()) for x in (seen[LINE], seen[ARC], seen.diagonal(0, 1, 2))))


@cache
def _built(
    definition: Callable[..., Any], size: int, layouts: tuple[Layout | None, ...]
) -> tuple[Circuit, list[int], list[list[int]], Indices]:
    with Circuit().building() as circuit:
        blanks = [free_edges(size, **x._asdict()) if x else free_nodes(size) for x in layouts]
        outputs = np.array(definition(*blanks))
    cone = circuit.cone(outputs.ravel().tolist())
    return circuit, cone, [np.ravel(blank).tolist() for blank in blanks], outputs


def of_arrows(arrows: Bits) -> Bits:
    graphs = np.zeros((len(arrows), 3, *arrows.shape[1:]), np.bool_)
    graphs[:, ARROW] = arrows
    return graphs


def either_way(relations: Bits) -> Bits:
    return relations | relations.swapaxes(-1, -2)


def oriented(graphs: Bits, arrows: Bits) -> Bits:
    """The graphs with these arrows in place of the lines between their ends."""
    result = graphs | of_arrows(arrows)
    result[:, LINE] &= ~either_way(arrows)
    return result


def relabelled(batch: Bits, orders: Indices) -> Bits:
    """Each input with its old node `order[v]` as node v."""
    if batch.ndim == 2:
        return np.take_along_axis(batch, orders, 1)
    rows = np.take_along_axis(batch, orders[:, None, :, None], 2)
    return np.take_along_axis(rows, orders[:, None, None, :], 3)


def split(inputs: Indices, graphs: Bits, lines: Bits) -> tuple[tuple[Indices, Bits], Indices, Bits]:
    """The graphs with none of `lines`; and the others twice, with the first of them each way.

    `inputs` says what input each graph belongs to, and is carried along.
    """
    cells = lines.reshape(len(lines), lines.shape[-1] ** 2)
    some = cells.any(axis=1)
    first = (np.arange(cells.shape[1]) == cells[some].argmax(axis=1)[:, None]).reshape(
        -1, *lines.shape[1:]
    )
    halves = [oriented(graphs[some], arrows) for arrows in (first, first.swapaxes(1, 2))]
    return (inputs[~some], graphs[~some]), np.tile(inputs[some], 2), np.concatenate(halves)
