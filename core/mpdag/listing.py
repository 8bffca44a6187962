"""Listing the DAGs that a PDAG represents."""

from collections.abc import Iterator

from upton.core.formats.interchange import as_graph
from upton.core.graph import Graph
from upton.core.mpdag.closure import closed_draft
from upton.core.mpdag.query import limited
from upton.core.mpdag.splitting import orientations

MOST_DAGS = 1_000_000


def dags(g: Graph | str, *, limit: int | None = MOST_DAGS) -> Iterator[Graph]:
    """Each DAG that `g` represents, once, and only when it is asked for.

    >>> len(list(dags(Graph("a -- b -- c"))))
    3

    Raises NoDagError if there is none, and LimitError when asked for more than `limit`.
    """
    g = as_graph(g)
    draft = closed_draft(g)
    return limited((draft.graph() for _ in orientations(draft, g.lines.tolist())), limit, "DAGs")
