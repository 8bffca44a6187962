"""A census by the SAT solver.

The solver is asked, again and again, for a graph that nothing found so far accounts for: its model
is new, or it has an edge that no graph found with that model has. The checked proof that there is
no further graph shows both that each class was found and that each union is whole. A class has a
greatest element exactly when its union has its model.

Of the relabellings of a model, only the last in dictionary order is asked for.
"""

from collections.abc import Sequence

from upton.core.errors import LimitError
from upton.encodings.logic.circuit import Bit, Circuit, both, fresh, same
from upton.encodings.logic.counting import not_before
from upton.encodings.logic.evaluation import evaluate
from upton.solver.census.space import Orbit, Space
from upton.solver.engines import sat
from upton.solver.engines.budget import Budget, Undecided
from upton.solver.engines.cadical import cadical
from upton.solver.engines.trace import steps_of
from upton.solver.language.errors import Disagreement
from upton.solver.runs.progress import Progress
from upton.solver.translation.formula import Formula
from upton.solver.translation.grounding import Grounding

TRUSTS = sat.TRUSTS
MOST_NODES = 4

# For each of a space's triples, whether it is connected.
Model = tuple[bool, ...]


def orbits(space: Space, *, progress: Progress) -> list[Orbit]:
    """One class for each set of relabellings. The work is one run of the solver, on one core."""
    if space.nodes > MOST_NODES:
        raise LimitError(f"The sat engine takes a census of up to {MOST_NODES} nodes. Use sweep.")
    moves = list(space.moved_triples())
    try:
        found = _classes(space, moves, progress)
    except Undecided as reason:
        raise Disagreement(f"There is no census, because {reason}.") from None
    members, unions = zip(*found.values(), strict=True)
    if _models(space, members) != list(found):
        raise Disagreement("The solver gave a graph a model that it does not have.")
    return [
        Orbit(
            union if of_union == model else member,
            union,
            len({tuple(model[place] for place in move) for move in moves}),
        )
        for model, member, union, of_union in zip(
            found, members, unions, _models(space, unions), strict=True
        )
    ]


def _classes(
    space: Space, moves: list[list[int]], progress: Progress
) -> dict[Model, tuple[int, int]]:
    """For each model that is the last of its relabellings: a member, and the union of them all."""
    with Circuit().building() as circuit:
        g, edges = space.blank()
        answers = [fresh() for _ in space.triples]
        last = [
            condition
            for move in moves
            for condition in not_before(
                (bit, answers[place]) for bit, place in zip(answers, move, strict=True)
            )
        ]
        root = both(*map(same, answers, space.model(g)), *last)
    clauses = Grounding(Formula(circuit, root, range(edges[0], answers[-1] + 1))).clauses()
    found: dict[Model, tuple[int, int]] = {}
    budget = Budget()
    with cadical(logging=True) as solver:
        solver.add(clauses)
        # Large graphs fill a union in few steps.
        solver.prefer(edges)
        while value := solver.solve(budget):
            model = tuple(map(value, answers))
            code = sum(value(bit) << i for i, bit in enumerate(edges))
            member, union = found.get(model, (code, code))
            found[model] = member, (union := union | code)
            another_model = (-bit if x else bit for bit, x in zip(answers, model, strict=True))
            another_edge = (bit for i, bit in enumerate(edges) if not union >> i & 1)
            clauses.append((*another_model, *another_edge))
            solver.add(clauses[-1:])
            progress.show(f"{len(found):,} classes up to relabelling")
        progress.show("checking the proof that there are no more classes")
        sat.certify(clauses, steps_of(solver.trace(), len(clauses)), None)
    return found


def _models(space: Space, codes: Sequence[int]) -> list[Model]:
    with Circuit().building() as circuit:
        g, edges = space.blank()
        bits = space.model(g)
    inputs: dict[Bit, int] = {
        bit: sum((code >> i & 1) << k for k, code in enumerate(codes))
        for i, bit in enumerate(edges)
    }
    values = evaluate(circuit, circuit.cone(bits), inputs)
    return [tuple(bool(values[bit] >> k & 1) for bit in bits) for k in range(len(codes))]
