"""What one edge forces in any graph that has it, proved by the solver for the size at hand.

An edge u → v or u ↔ v connects u to v, given any set that lacks u (and, under σ-separation, v).
`RULES` says what else an arrow forces. So a triple that breaks a rule in one graph keeps the edge
out of every equivalent graph. The definitions cannot tell labels apart, so the proofs take u and v
to be the first nodes.
"""

from collections.abc import Iterator, Mapping
from itertools import chain
from typing import NamedTuple

from upton.encodings.graphs.relations import closure, overlap
from upton.encodings.graphs.separation import WALKS, Walks, lifted
from upton.encodings.graphs.structures import (
    Edges,
    Nodes,
    Table,
    free_edges,
    free_nodes,
    nodes_where,
    only,
    table,
)
from upton.encodings.logic.circuit import (
    FALSE,
    Bit,
    Circuit,
    both,
    constant,
    current,
    every,
    fresh,
    implies,
    some,
)
from upton.encodings.logic.counting import exactly_one
from upton.solver.engines.sat import satisfy
from upton.solver.equivalence.task import Task
from upton.solver.equivalence.walks import enclosure, leaves, separates
from upton.solver.language.errors import Disagreement


class Connection(NamedTuple):
    """`source` is connected to `target`, given C and the nodes named in `given`."""

    source: str
    target: str
    given: str = ""


class Rule(NamedTuple):
    """If u → v, then `premise` implies `conclusion`: for any x, y ≠ v and C without u and v."""

    premise: Connection
    conclusion: Connection


RULES = (
    # A walk that ends at u goes on to v.
    Rule(Connection("x", "u"), Connection("x", "v")),
    # A walk that starts at u can start at v.
    Rule(Connection("u", "x"), Connection("v", "x")),
    # To give the parent of a given node opens no collider.
    Rule(Connection("x", "y", "uv"), Connection("x", "y", "v")),
)

_proved: set[tuple[int, str]] = set()


class Setting(NamedTuple):
    """An arrow u → v, with symbolic x, y and C."""

    u: int
    v: int
    nodes: Mapping[str, Nodes]
    rest: Nodes
    is_valid: Bit

    @classmethod
    def of(cls, size: int, u: int, v: int) -> "Setting":
        x, y = free_nodes(size), free_nodes(size)
        nodes = {"u": only(size, u), "v": only(size, v), "x": x, "y": y}
        rest = nodes_where(size, lambda w: FALSE if w in (u, v) else fresh())
        is_valid = both(exactly_one(x.member), exactly_one(y.member), -y.member[v])
        return cls(u, v, nodes, rest, is_valid)

    def walks(self, g: Edges, connection: Connection, separation: str) -> Walks:
        given = list(self.rest.member)
        given[self.u], given[self.v] = (constant(name in connection.given) for name in "uv")
        return WALKS[separation](g, self.nodes[connection.target], Nodes(tuple(given)))


def prove_rules(task: Task) -> None:
    if (task.size, task.separation) in _proved:
        return
    with Circuit().building() as circuit:
        g = free_edges(task.size, arcs=True, loops=True)
        ancestry = _some_ancestry(g)
        for broken in chain(_unjoined(g, task.separation), _broken(g, task.separation)):
            refute(task, circuit, both(ancestry, broken))
    _proved.add((task.size, task.separation))


def refute(task: Task, circuit: Circuit, broken: Bit) -> None:
    task.report("proving what an edge forces")
    if satisfy(circuit, broken, [], task.budget) is not None:
        raise Disagreement("The definition of separation breaks a rule that upton uses.")


def any_ancestry(g: Edges) -> Table:
    """Let any relation stand for directed paths, which proves more and saves a cubic circuit."""
    path = table(g.size, lambda u, v: fresh())
    current().memo[closure.__wrapped__, (g.arrow,)] = path  # type: ignore[attr-defined]
    return path


def _unjoined(g: Edges, separation: str) -> Iterator[Bit]:
    for v in g.nodes[:2]:
        given = [fresh() for _ in g.nodes]
        given[0] = given[v if separation == "sigma" else 0] = FALSE
        walks = WALKS[separation](g, only(g.size, v), Nodes(tuple(given)))
        yield both(some([g.arrow[0][v], g.arc[0][v]]), separates(walks, only(g.size, 0)))


def _broken(g: Edges, separation: str) -> Iterator[Bit]:
    """If a rule fails, the premise's walk leaves the states of the conclusion, or ends in them."""
    if g.size < 2:
        return
    setting = Setting.of(g.size, 0, 1)
    for rule in RULES:
        other, known = (setting.walks(g, connection, separation) for connection in rule)
        inside, closed = enclosure(known)
        premise, conclusion = (
            overlap(setting.nodes[connection.source], walks.ends(inside))
            for connection, walks in zip(rule, (other, known), strict=True)
        )
        shared = set(known.steps)
        new = other._replace(steps=tuple(step for step in other.steps if step not in shared))
        fails = some([leaves(new, inside), both(premise, -conclusion)])
        yield both(g.arrow[0][1], setting.is_valid, closed, fails)


def _some_ancestry(g: Edges) -> Bit:
    """What the proofs need to know of ancestry: if u → v, then u's ancestors are v's."""
    conditions = []
    for graph in (g, lifted(g)):
        copies = [w for w in graph.nodes if w % g.size < 2]
        conditions += [
            implies(both(row[u], graph.arrow[u][v]), row[v])
            for row in any_ancestry(graph)
            for u in copies
            for v in copies
        ]
    return every(conditions)
