"""The edges that members of a class may have.

Each edge that is struck out has a triple that breaks one of the rules in `rules` or `arcs`.
Wherever the triple comes from, it is tested in the given graph by the algorithms in `core`.
"""

from collections.abc import Set
from contextlib import suppress
from itertools import product

from upton.core.mixed.separability import separating_set
from upton.encodings.graphs.separation import e_walks
from upton.encodings.graphs.structures import nodes_where, only
from upton.encodings.logic.circuit import FALSE, TRUE, Circuit, both, fresh
from upton.solver.engines.budget import Budget, TooHard
from upton.solver.engines.sat import satisfy
from upton.solver.equivalence.arcs import prove_arc_rule
from upton.solver.equivalence.difference import chosen
from upton.solver.equivalence.edges import Edge, EdgeSet, encoded
from upton.solver.equivalence.rules import RULES, Connection, Rule, Setting, prove_rules
from upton.solver.equivalence.task import Task
from upton.solver.equivalence.walks import connects, separates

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
        self._shields = shields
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
        if edge.u == edge.v or edge in self._challenged:
            return
        self._challenged.add(edge)
        for rule in () if edge.bidirected else RULES:
            with suppress(TooHard):
                if edge in self.edges:
                    self._search(rule, edge)

    def challenge_arcs(self, member: EdgeSet) -> None:
        """Try the rule in `arcs` on the bidirected edges that `member` lacks."""
        for edge in sorted(self.edges - member) if self._task.separation == "e" else ():
            _, u, v = edge
            if edge.bidirected and u != v and (self._bars_arc(u, v) or self._bars_arc(v, u)):
                prove_arc_rule(self._task)
                self.edges.remove(edge)

    def _bars_arc(self, u: int, v: int) -> bool:
        task, g = self._task, self._task.graph
        task.report(f"ruling out edges: {len(self.edges)} are left")
        # No member has a descendant of u that the ceiling lacks.
        below = g.positions(list(task.graph_of(self.edges).descendants(task.named([u]))))
        for x in set(range(task.size)).difference(below, [v]):
            if (x, v) in self._shields and (x, u) not in self._shields:
                above = set(g.positions(list(g.ancestors(task.named([x, v])))))
                sets = ((given | {u}) - {x, v} for given in (self._shields[x, v], above))
                if not all(task.connects(g, x, v, given) for given in sets):
                    return self._is_inseparable(x, u)
        return False

    def _is_inseparable(self, a: int, b: int) -> bool:
        task = self._task
        with Circuit().building() as circuit:
            g = encoded(task.size, dict.fromkeys(self._own, TRUE))
            given = nodes_where(task.size, lambda v: FALSE if v == a else fresh())
            root = separates(e_walks(g, only(task.size, b), given), only(task.size, a))
        return satisfy(circuit, root, [], task.budget) is None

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
        brief = Budget(task.budget.seconds_left, SEARCH_CONFLICTS)
        if solution := satisfy(circuit, root, inputs, brief):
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
