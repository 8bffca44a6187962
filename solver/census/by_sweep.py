"""Finding the classes by evaluating every graph's model.

A class has a greatest element exactly when the union of its members is one of them, and that is
then the member with the highest code. So a class is kept as its model, union and highest member.

No definition can tell labels apart. So it is enough to sweep one labelling of each directed part,
if each model found is then relabelled, with its graphs, to the labellings that `Tidying` picks.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor

import numpy as np

from upton.encodings.graphs.structures import Edges
from upton.encodings.logic.circuit import Bit, Circuit
from upton.encodings.logic.counting import not_before
from upton.solver.census.grouping import Groups
from upton.solver.census.space import Space
from upton.solver.census.tidying import Tidying, moved
from upton.solver.engines.sweeping.search import BATCH, Sweep, batches
from upton.solver.engines.sweeping.slices import Words, to_codes
from upton.solver.language.graphs import AnyGraph
from upton.solver.language.scene import Scene
from upton.solver.language.values import Truth
from upton.solver.runs.progress import Progress

GRAPHS_PER_JOB = 1 << 19
ORBITS_PER_BATCH = 1 << 11


def orbits(
    space: Space,
    *,
    relabelling: bool,
    only: Callable[[AnyGraph], Truth] | None,
    threads: int,
    progress: Progress,
) -> tuple[Words, int]:
    """A row (member, union, size) for each class up to relabelling, and the graphs swept."""
    with Circuit().building() as circuit, Scene(space.nodes).active():
        g, inputs = space.blank()
        model = space.model(g)
        conditions = [only(AnyGraph._of(g))._encoded()] if only else []
        conditions += _last_labelling(space, g) if relabelling else []
    sweep, tidying = Sweep(circuit), Tidying(space)
    program = sweep.program(model, inputs)

    def survey(graphs: Words) -> tuple[Groups, int]:
        found = (
            Groups(to_codes(program.run(codes), len(codes)), codes, codes).thinned()
            for codes in batches([graphs[:, 0]], BATCH)
        )
        return tidying.tidied(Groups.joined(found).thinned()).thinned(), len(graphs)

    found: list[Groups] = []
    swept = 0
    jobs = batches(sweep.solutions(conditions, inputs), GRAPHS_PER_JOB)
    for groups, count in _in_threads(survey, jobs, threads):
        found.append(groups)
        if sum(map(len, found)) > 2 * len(found[0]) + GRAPHS_PER_JOB:
            found = [Groups.joined(found).thinned()]
        swept += count
        progress.show(f"census: {swept:,} graphs swept")
    classes = Groups.joined(found).merged()
    sizes = tidying.orbit_sizes(classes.models)
    rows = np.stack([classes.members, classes.unions, sizes], axis=1)[sizes > 0]
    return rows, swept


def labelled(space: Space, orbits: Words) -> Iterator[Words]:
    """The rows of `orbits`, each repeated in all its labellings that are different classes."""
    with Circuit().building() as circuit:
        g, inputs = space.blank()
        program = Sweep(circuit).program(space.model(g), inputs)
    places = [space.moved_edges(label) for label in space.relabellings]
    for first in range(0, len(orbits), ORBITS_PER_BATCH):
        rows = orbits[first : first + ORBITS_PER_BATCH]
        members, unions = (
            np.concatenate([moved(codes[None], to)[0] for to in places]) for codes in rows.T[:2]
        )
        # The row goes with the model as its last word, which is the first to be sorted by.
        row = np.tile(np.arange(len(rows), dtype=np.uint64), len(places))
        models = np.vstack([to_codes(program.run(members), len(members)), row])
        found = Groups(models, members, unions).merged()
        yield np.stack([found.members, found.unions, rows[found.models[-1], 2]], axis=1)


def _last_labelling(space: Space, g: Edges) -> list[Bit]:
    """No relabelling of the directed part comes after it in dictionary order."""
    cells = sorted(((u, v) for u in g.nodes for v in g.nodes), key=max)
    conditions: list[Bit] = []
    for label in space.relabellings:
        pairs = [(g.arrow[u][v], g.arrow[label[u]][label[v]]) for u, v in cells]
        conditions += not_before((left, right) for left, right in pairs if left != right)
    return conditions


def _in_threads(
    work: Callable[[Words], tuple[Groups, int]], jobs: Iterable[Words], threads: int
) -> Iterator[tuple[Groups, int]]:
    """Unlike the pool's own `map`, this makes a job only when a thread is nearly free."""
    with ThreadPoolExecutor(threads) as pool:
        running: deque[Future[tuple[Groups, int]]] = deque()
        for job in jobs:
            running.append(pool.submit(work, job))
            if len(running) > threads:
                yield running.popleft().result()
        yield from (future.result() for future in running)
