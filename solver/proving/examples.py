"""Values that refute a claim or meet its premises, as text, JSON and pictures."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from upton.core.graph import Graph
from upton.core.pictures.panel import Panel
from upton.solver.language.reasons import show
from upton.solver.language.values import Reason


@dataclass(frozen=True)
class Example:
    """Concrete values for a claim's parameters, as the algorithms in `core` have confirmed them."""

    nodes: int
    values: Mapping[str, Any]
    reasons: Sequence[Reason] = ()

    @property
    def edges(self) -> int:
        return sum(value.edge_count for value in self.values.values() if isinstance(value, Graph))

    def as_json(self) -> dict[str, Any]:
        return {name: _as_json(value) for name, value in self.values.items()}

    def panels(self) -> list[Panel]:
        """Each graph among the values and the reasons, with its open walk if it has one."""
        shown = [(name, value) for name, value in self.values.items() if isinstance(value, Graph)]
        shown += [(r.name, r.graph) for r in self.reasons if r.graph and r.name not in dict(shown)]
        walks = {reason.name: reason for reason in reversed(self.reasons) if reason.walk}

        def panel(name: str, graph: Graph) -> Panel:
            reason = walks.get(name)
            if reason is None or reason.walk is None:
                return Panel(graph, name)
            ends, walk = [reason.walk.nodes[0], reason.walk.nodes[-1]], reason.walk.graph
            return Panel(graph, name, shaded=reason.given, marked=ends, highlighted=walk)

        return [panel(name, graph) for name, graph in dict(shown).items()]

    def lines(self) -> list[str]:
        lines = [f"{name} = {show(value)}" for name, value in self.values.items()]
        return lines + [reason.text for reason in self.reasons]


def _as_json(value: Any) -> Any:
    if isinstance(value, Graph):
        return value.as_json()
    if isinstance(value, frozenset | tuple):
        return sorted(value) if isinstance(value, frozenset) else list(value)
    return value if isinstance(value, bool | int) else str(value)
