"""Listing the DAGs that a PDAG represents."""

from collections.abc import Iterator

from upton.core.graph import Graph
from upton.core.mpdag.closure import closed_draft
from upton.core.mpdag.draft import Arrow, Draft
from upton.core.mpdag.rules import decide


def dags(g: Graph) -> Iterator[Graph]:
    """Each DAG that `g` represents, once, and only when it is asked for.

    >>> len(list(dags(Graph("a -- b -- c"))))
    3

    Raises NoDagError if there is none.
    """
    draft = closed_draft(g)
    return (draft.graph() for _ in orientations(draft, g.lines.tolist()))


def orientations(draft: Draft, lines: list[Arrow]) -> Iterator[None]:
    """Put an MPDAG's draft through each valid way of orienting these edges."""
    pending: list[tuple[int, int]] = []
    index = 0
    while True:
        while index < len(lines):
            u, v = lines[index]
            if v in draft.neighbours[u]:
                pending.append((index, len(draft.trail)))
                decide(draft, u, v)
            index += 1
        yield
        if not pending:
            return
        index, length = pending.pop()
        draft.undo(length)
        u, v = lines[index]
        decide(draft, v, u)
