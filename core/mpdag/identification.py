"""Is a total effect identified, and if not, which path is to blame?

A path offends if it is proper, possibly causal, and starts with an undirected edge a -- v. Being
possibly causal forbids a backward edge between *any* two nodes of the path, so a plain search over
nodes is wrong. But a shortest offending path is unshielded from v on (it may be shielded at a),
and an unshielded walk that follows no arrow backward is a directed path in some represented DAG,
hence possibly causal. So it is enough to search over edges, keeping the walk unshielded from v on
and clear of the treatments and of a's parents.
"""

import sys
from functools import cached_property

from upton.core.collector import collector_paused
from upton.core.formats.interchange import as_graph
from upton.core.graph import Graph, Name, Names
from upton.core.mpdag.closure import closed_draft
from upton.core.mpdag.draft import Draft, reach
from upton.core.mpdag.query import Query

# A walk, as its last node and the walk before that.
Entry = tuple[int, "Entry | None"]


def offending_path(g: Graph | str, treatment: Names, outcome: Names) -> tuple[Name, ...] | None:
    """A shortest proper possibly causal path from treatment to outcome whose first edge is
    undirected, or None. A PDAG is closed under Meek's rules first.

    >>> offending_path(Graph("a -- m; m -- y"), "a", "y")
    ('a', 'm', 'y')

    Source: Guo and Perković, "Minimal Enumeration of All Possible Total Effects in a Markov
    Equivalence Class", Theorem 2.
    """
    g = as_graph(g)
    query = Query.of(g, treatment, outcome)
    path = PathSearch(closed_draft(g), query).shortest()
    return path and tuple(g.nodes[v] for v in path)


def is_identified(g: Graph | str, treatment: Names, outcome: Names) -> bool:
    """Do all the DAGs of `g` agree on the total effect? They do if there is no offending path.

    >>> is_identified(Graph("a -- y"), "a", "y"), is_identified(Graph("v -- a -> y"), "a", "y")
    (False, True)

    Source: Perković, "Identifying Causal Effects in Maximally Oriented Partially Directed Acyclic
    Graphs".
    """
    return offending_path(g, treatment, outcome) is None


class PathSearch:
    """Finds offending paths in an MPDAG's draft, which may gain arrows between searches."""

    def __init__(self, draft: Draft, query: Query) -> None:
        self.draft = draft
        self.treatments = query.treatments
        self.outcomes = set(query.outcomes)

    @cached_property
    def useful(self) -> set[int]:
        """The nodes that might lead to an outcome. The first search, before any split, sets it."""
        steps = self.draft.parents, self.draft.neighbours
        return reach(self.outcomes, *steps, avoiding=set(self.treatments))

    @collector_paused()
    def shortest(self) -> tuple[int, ...] | None:
        best = None
        for a in self.treatments:
            if self.draft.neighbours[a]:
                bound = len(best) if best else sys.maxsize
                best = self.starting(a, self.draft.neighbours[a], bound) or best
        return best

    def starting(
        self, a: int, seconds: set[int], bound: int = sys.maxsize
    ) -> tuple[int, ...] | None:
        """A shortest offending path from `a` through one of `seconds`, of under `bound` nodes."""
        draft, useful = self.draft, self.useful
        level: list[Entry] = [(v, None) for v in sorted(useful & seconds)]
        untaken: dict[int, set[int]] = {}
        for _ in range(2, bound):
            if not level:
                break
            for entry in level:
                if entry[0] in self.outcomes:
                    return (a, *_unwound(entry))
            following: list[Entry] = []
            for entry in level:
                v, before = entry
                if v not in untaken:
                    onward = draft.children[v] | draft.neighbours[v]
                    untaken[v] = (onward & useful) - draft.parents[a]
                shielded = untaken[v] & draft.adjacent[before[0]] if before else set()
                following += [(w, entry) for w in untaken[v] - shielded]
                untaken[v] = shielded
            level = following
        return None


def _unwound(entry: Entry | None) -> list[int]:
    nodes = []
    while entry:
        nodes.append(entry[0])
        entry = entry[1]
    return nodes[::-1]
