"""The edges that members of a class may have.

Each edge that is struck out has a triple that breaks one of the rules in `rules`. Wherever the
triple comes from, it is tested in the given graph by the algorithms in `core`.
"""

from collections.abc import Set
from contextlib import suppress
from dataclasses import replace
from itertools import product

from upton.core.mixed.separability import separating_set
from upton.encodings.logic.circuit import FALSE, TRUE, Circuit, both
from upton.solver.engines.budget import Budget, TooHard
from upton.solver.equivalence.difference import chosen, solve
from upton.solver.equivalence.rules import RULES, Connection, Rule, Setting, prove_rules
from upton.solver.equivalence.task import Edge, Task
from upton.solver.equivalence.walks import connects, encoded, separates

# A search that finds nothing settles nothing, so it need not run to its end.
SEARCH_CONFLICTS = 4000


class Ceiling:
    """`edges` holds every member of the class. It starts as low as quick searches can bring it."""

    def __init__(self, task: Task) -> None:
        prove_rules(task)
        self._task, self._own = task, task.edges_of(task.graph)
        self._challenged: set[Edge] = set()
        pairs = list(product(range(task.size), repeat=2))
        shields = {pair: given for pair in pairs if (given := self._shield(*pair)) is not None}
        joined = set(pairs) - set(shields)
        self.edges = {Edge(False, u, v) for u, v in joined}
        if task.kind == "dmg":
            self.edges |= {Edge(True, u, v) for u, v in joined if u <= v and (v, u) in joined}
        arrows = self._open_arrows()
        for (a, b), given in shields.items():
            task.report(f"ruling out edges: {len(self.edges)} are left")
            for rule in RULES:
                # Take the separation as the failure of the rule's conclusion.
                nodes = {rule.conclusion.source: a, rule.conclusion.target: b}
                heads = {nodes["v"]} if "v" in nodes else given
                for edge in arrows:
                    if edge.v in heads:
                        self._test(rule, edge, nodes, given)

    def challenge(self, edge: Edge) -> None:
        """Have the solver look for a triple by which `edge` breaks a rule."""
        if edge in self._open_arrows() and edge not in self._challenged:
            self._challenged.add(edge)
            for rule in RULES:
                with suppress(TooHard):
                    if edge in self.edges:
                        self._search(rule, edge)

    def _open_arrows(self) -> list[Edge]:
        return sorted(e for e in self.edges - self._own if not e.bidirected and e.u != e.v)

    def _shield(self, a: int, b: int) -> set[int] | None:
        """A set that separates the pair, and would not if an edge joined them."""
        task = self._task
        task.report("looking for separating sets")
        source, target = task.named([a, b])
        names = separating_set(task.graph, source, target, separation=task.separation)
        if names is None:
            return None
        given = set(task.graph.positions(list(names)))
        given -= {a, b} if task.separation == "sigma" else {a}
        return None if task.connects(task.graph, a, b, given) else given

    def _search(self, rule: Rule, edge: Edge) -> None:
        task = self._task
        with Circuit().building() as circuit:
            setting = Setting.of(task.size, edge.u, edge.v)
            g = encoded(task.size, dict.fromkeys(self._own, TRUE))
            premise, conclusion = (
                (setting.walks(g, part, task.separation), setting.nodes[part.source])
                for part in rule
            )
            root = both(setting.is_valid, connects(*premise), separates(*conclusion))
        sets = setting.nodes["x"], setting.nodes["y"], setting.rest
        inputs = [bit for nodes in sets for bit in nodes.member if bit != FALSE]
        brief = replace(task, budget=Budget(task.budget.seconds_left, SEARCH_CONFLICTS))
        if solution := solve(brief, circuit, root, inputs):
            [x], [y], rest = (chosen(nodes, solution) for nodes in sets)
            for arrow in self._open_arrows():
                self._test(rule, arrow, {"x": x, "y": y}, set(rest))

    def _test(self, rule: Rule, edge: Edge, others: dict[str, int], given: Set[int]) -> None:
        """Strike out `edge` if it breaks `rule` with these x, y and C."""
        nodes, rest = others | {"u": edge.u, "v": edge.v}, given - {edge.u, edge.v}

        def holds(connection: Connection) -> bool:
            a, b, *more = (nodes[name] for name in "".join(connection))
            return self._task.connects(self._task.graph, a, b, [*rest, *more])

        uses_y = "y" in rule.premise or "y" in rule.conclusion
        applies = edge in self.edges and not (uses_y and nodes["y"] == edge.v)
        if applies and holds(rule.premise) and not holds(rule.conclusion):
            self.edges.remove(edge)
