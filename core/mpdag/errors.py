"""The ways in which a graph can stand for no DAG."""

from collections.abc import Sequence
from itertools import pairwise

from upton.core.errors import InputError, UptonError
from upton.core.formats.arrows import format_walk
from upton.core.graph import Graph

LONGEST_SHOWN = 24


class NoDagError(UptonError, ValueError):
    """The graph represents no DAG. The message says why."""

    exit_status = 1


class EdgeKindError(NoDagError, InputError):
    """The graph has an edge that the question has no meaning for."""

    exit_status = 2


def walk_text(g: Graph, walk: Sequence[int]) -> str:
    """A walk with its edge marks. The middle of a very long one is left out."""
    if len(walk) > LONGEST_SHOWN:
        half = LONGEST_SHOWN // 2
        hidden = len(walk) - 2 * half
        return f"{walk_text(g, walk[:half])} ({hidden:,} more) {walk_text(g, walk[-half:])}"
    marks = [
        "->" if v in g.child_rows.row(u) else "<-" if v in g.parent_rows.row(u) else "--"
        for u, v in pairwise(walk)
    ]
    return format_walk((g.nodes[v] for v in walk), marks)
