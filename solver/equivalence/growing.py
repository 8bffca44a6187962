"""Growing a member of a class until no edge can be added to it."""

from bisect import bisect_left
from collections.abc import Callable

from upton.solver.equivalence.ceiling import Ceiling
from upton.solver.equivalence.difference import difference
from upton.solver.equivalence.edges import Edge, EdgeSet
from upton.solver.equivalence.task import Task
from upton.solver.equivalence.witness import Witness


def grown(task: Task, member: EdgeSet, ceiling: Ceiling) -> EdgeSet:
    """A maximal member that holds `member`. The edges that fail may lower the ceiling."""
    extra = ceiling.edges - member
    # These failed only together with other edges.
    doubtful: list[Edge] = []
    while True:
        task.report(f"trying to add {len(extra)} edges")
        witness = difference(task, member, member | extra)
        if witness is None:
            break
        opens = _opener(task, member, witness)
        while needed := _fewest(sorted(extra), opens):
            for edge in needed:
                ceiling.challenge(edge)
            if ceiling.edges.issuperset(needed):
                extra.remove(needed[0])
                doubtful += needed[: len(needed) > 1]
            extra &= ceiling.edges
    member |= extra
    for edge in doubtful:
        task.report(f"trying to add {len(doubtful)} edges one by one")
        if edge in ceiling.edges and difference(task, member, member | {edge}) is None:
            member |= {edge}
    return member


def _opener(task: Task, member: EdgeSet, witness: Witness) -> Callable[[list[Edge]], bool]:
    a, b, *given = task.graph.positions([witness.a, witness.b, *witness.given])
    return lambda more: task.connects(task.graph_of([*member, *more]), a, b, given)


def _fewest(edges: list[Edge], opens: Callable[[list[Edge]], bool]) -> list[Edge]:
    """Some of `edges` that open a walk, and none of which can be spared; or none."""
    needed: list[Edge] = []
    while opens(needed + edges) and not opens(needed):
        count = bisect_left(range(len(edges)), True, key=lambda k: opens(needed + edges[: k + 1]))
        needed.append(edges[count])
        del edges[count:]
    return needed
