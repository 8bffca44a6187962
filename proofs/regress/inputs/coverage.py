"""Which inputs of one size are tried: all that the budget allows, or else a sample."""

from collections.abc import Iterator
from functools import cache
from itertools import permutations
from typing import Literal, NamedTuple

import numpy as np
from numpy.random import Generator

from upton.proofs.regress.inputs.domain import Batch, Domain
from upton.proofs.regress.inputs.kinds import KINDS, KindName
from upton.proofs.regress.tables import ARROW, Bits, Indices, relabelled

# "up to relabelling" is every labelled graph, and every input under at least one labelling.
Coverage = Literal["every input", "up to relabelling", "sampled"]

BATCH = 500


class Plan(NamedTuple):
    coverage: Coverage
    total: int
    batches: Iterator[Batch]


def sampled(domain: Domain, size: int, count: int, rng: Generator) -> Plan:
    sample = domain.sample(rng, count, size)
    order = _sparse_first(sample[0])
    batches = (tuple(part[chosen] for part in sample) for chosen in _pieces(order))
    return Plan("sampled", len(order), batches)


def exhaustive(domain: Domain, size: int, budget: int, rng: Generator) -> Plan | None:
    """The fullest plan of at most `budget` inputs, if there is one."""
    graphs = KINDS[domain.kind].every(size, budget)
    if graphs is None:
        return None
    questions = domain.questions(graphs)
    asked = len(questions[0]) if questions else 1
    if len(graphs) * asked <= budget:
        graphs = graphs[_sparse_first(graphs)]
        batches = (
            (graphs[chosen // asked], *(part[chosen % asked] for part in questions))
            for chosen in _pieces(np.arange(len(graphs) * asked))
        )
        return Plan("every input", len(graphs) * asked, batches)
    orbits = _orbits(domain.kind, size, budget)
    count = sum(max(len(orders), asked) for _, orders in orbits)
    if count > budget:
        return None
    return Plan("up to relabelling", count, _dealt(orbits, questions, rng))


def _dealt(orbits: list[tuple[Bits, Indices]], questions: Batch, rng: Generator) -> Iterator[Batch]:
    """The questions about a graph are dealt out to its relabellings, so that all of both occur."""
    asked = len(questions[0])
    held: list[Batch] = []
    for place, (graph, orders) in enumerate(orbits, 1):
        turns = np.arange(max(len(orders), asked))
        chosen = rng.permutation(turns) % asked
        inputs = (
            np.broadcast_to(graph, (len(turns), *graph.shape)),
            *(q[chosen] for q in questions),
        )
        held.append(tuple(relabelled(part, orders[turns % len(orders)]) for part in inputs))
        if place == len(orbits) or sum(len(batch[0]) for batch in held) >= BATCH:
            yield tuple(map(np.concatenate, zip(*held, strict=True)))
            held = []


@cache
def _orbits(kind: KindName, size: int, budget: int) -> list[tuple[Bits, Indices]]:
    """One graph of each shape, with an order of its nodes for each distinct relabelling."""
    graphs = KINDS[kind].every(size, budget)
    assert graphs is not None
    orders = np.array(list(permutations(range(size))))
    seen: set[bytes] = set()
    orbits = []
    for graph in graphs[_sparse_first(graphs)]:
        if graph.tobytes() not in seen:
            images = graph[:, orders[:, :, None], orders[:, None, :]].swapaxes(0, 1)
            distinct = {image.tobytes(): i for i, image in enumerate(images)}
            seen.update(distinct)
            orbits.append((graph, orders[list(distinct.values())]))
    return orbits


def _sparse_first(graphs: Bits) -> Indices:
    # Other edges than arrows fill two cells.
    cells = graphs.sum(axis=(2, 3))
    order: Indices = np.argsort(cells.sum(axis=1) + cells[:, ARROW], kind="stable")
    return order


def _pieces(indices: Indices) -> Iterator[Indices]:
    return (indices[first : first + BATCH] for first in range(0, len(indices), BATCH))
