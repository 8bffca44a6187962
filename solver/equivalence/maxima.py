"""The maximal members of a class, by the solver."""

from collections.abc import Iterator

from upton.solver.equivalence.ceiling import Ceiling
from upton.solver.equivalence.edges import EdgeSet
from upton.solver.equivalence.growing import grown
from upton.solver.equivalence.outsiders import Outsiders
from upton.solver.equivalence.task import Task


def maxima(task: Task) -> Iterator[EdgeSet]:
    """Members, each proved so. Once they run out, it is proved that every member lies in one."""
    ceiling = Ceiling(task)
    found = [grown(task, task.edges_of(task.graph), ceiling)]
    yield found[0]
    ceiling.challenge_arcs(found[0])
    if ceiling.edges == found[0]:
        return
    outsiders = Outsiders(task, ceiling, found[0])
    while (member := outsiders.find(found)) is not None:
        found.append(grown(task, member, ceiling))
        yield found[-1]
