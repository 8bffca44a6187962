"""Splitting an MPDAG's DAGs in two by the direction of an edge, again and again."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from upton.core.mpdag.draft import Arrow, Draft
from upton.core.mpdag.rules import decide

Why = TypeVar("Why")
Choice = tuple[Arrow, Why]


def leaves(
    draft: Draft, choose: Callable[[list[Choice[Why]]], Choice[Why] | None]
) -> Iterator[list[Choice[Why]]]:
    """Split on the undirected edge that `choose` picks, until it picks none.

    `choose` is handed the choices so far, each an arrow with its own note. At each leaf, the draft
    is that leaf's MPDAG, and the choices that led to it are yielded. The two halves of a split
    are never empty, since Meek's rules are complete, so no work is spent on dead ends.
    """
    made: list[Choice[Why]] = []
    untried: list[tuple[int, int]] = []
    while True:
        while choice := choose(made):
            untried.append((len(made), len(draft.trail)))
            made.append(choice)
            decide(draft, *choice[0])
        yield made
        if not untried:
            return
        depth, length = untried.pop()
        (u, v), why = made[depth]
        made[depth:] = [((v, u), why)]
        draft.undo(length)
        decide(draft, v, u)


def orientations(draft: Draft, lines: Sequence[Arrow]) -> Iterator[object]:
    """Put an MPDAG's draft through each valid way of orienting these edges."""

    def first_undirected(made: list[Choice[int]]) -> Choice[int] | None:
        for index in range(made[-1][1] + 1 if made else 0, len(lines)):
            u, v = lines[index]
            if v in draft.neighbours[u]:
                return (u, v), index
        return None

    return leaves(draft, first_undirected)
