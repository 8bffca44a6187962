"""Orders and paths in a claim. Both are sequences of distinct nodes, and show as tuples."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator
from itertools import combinations, pairwise, permutations
from math import perm
from typing import Any

from upton.core.graph import Name
from upton.encodings.graphs import sequences
from upton.encodings.graphs.sequences import Ranking, Route
from upton.encodings.graphs.structures import Nodes, directed, equal, table
from upton.encodings.logic.circuit import constant
from upton.solver.language.graphs import AnyGraph, graph_on
from upton.solver.language.scene import empty_graph
from upton.solver.language.sets import Node, NodeSet
from upton.solver.language.values import Truth, V, Value, apply

Listed = tuple[Name, ...]


class NodeSequence(Value, encoded=Ranking):
    __slots__ = ()
    __hash__ = Value.__hash__
    _called = "an order or a path"

    @classmethod
    def _lengths(cls, size: int) -> range:
        raise NotImplementedError

    @classmethod
    def _candidates(cls, size: int) -> tuple[int, Iterator[Listed]]:
        lengths, nodes = cls._lengths(size), empty_graph(size).nodes
        return sum(perm(size, k) for k in lengths), (
            listed for k in lengths for listed in permutations(nodes, k)
        )

    @classmethod
    def _encode(cls, concrete: Listed, size: int) -> Ranking:
        nodes, pairs = empty_graph(size).nodes, set(combinations(concrete, 2))
        return Ranking(
            tuple(constant(name in concrete) for name in nodes),
            table(size, lambda u, v: constant((nodes[u], nodes[v]) in pairs)),
        )

    @classmethod
    def _decode(cls, constants: Ranking, size: int) -> Listed:
        listed = [v for v in range(size) if constants.listed[v]]
        listed.sort(key=lambda v: -sum(constants.before[v]))
        return tuple(empty_graph(size).nodes[v] for v in listed)

    @classmethod
    def _from_json(cls, stored: Any) -> Listed:
        return tuple(stored)

    def _condition(self) -> Truth:
        lengths = self._lengths(self._scene.size)
        return apply(
            Truth,
            f"{{}} is {self._called}",
            sequences.is_route if isinstance(self, Path) else sequences.is_sequence,
            lambda listed: len(set(listed)) == len(listed) and len(listed) in lengths,
            self,
        )

    def __eq__(self, other: object) -> Truth:  # type: ignore[override]
        parts = NodeSequence._take(self), NodeSequence._take(other)
        return apply(Truth, "{} == {}", equal, operator.eq, *parts)

    def __ne__(self, other: object) -> Truth:  # type: ignore[override]
        return ~(self == other)

    def _part(
        self,
        result: type[V],
        name: str,
        definition: Callable[..., Any],
        algorithm: Callable[..., Any],
    ) -> V:
        return apply(result, f"{{}}.{name}", definition, algorithm, NodeSequence._take(self))

    @property
    def nodes(self) -> NodeSet:
        return self._part(NodeSet, "nodes", lambda s: Nodes(s.listed), frozenset)

    @property
    def first(self) -> Node:
        return self._part(Node, "first", sequences.first, lambda s: frozenset(s[:1]))

    @property
    def last(self) -> Node:
        return self._part(Node, "last", sequences.last, lambda s: frozenset(s[-1:]))

    @property
    def arrows(self) -> AnyGraph:
        """The graph with an arrow from each node to the next."""
        size = self._scene.size
        return self._part(
            AnyGraph, "arrows", sequences.arrows, lambda s: graph_on(size, directed=pairwise(s))
        )

    @property
    def forward(self) -> AnyGraph:
        """The graph with an arrow from each node to every later one."""
        size = self._scene.size
        return self._part(
            AnyGraph,
            "forward",
            lambda s: directed(s.before),
            lambda s: graph_on(size, directed=combinations(s, 2)),
        )


class Order(NodeSequence):
    """All the nodes, in any order: the choices of an algorithm, or a causal order."""

    __slots__ = ()
    _called = "an order"

    @classmethod
    def _lengths(cls, size: int) -> range:
        return range(size, size + 1)

    @classmethod
    def _blank(cls, size: int) -> Ranking:
        return sequences.free_order(size)


class Path(NodeSequence, encoded=Route):
    """Any sequence of two or more distinct nodes. `is_path(g, p)` says that `g` joins them."""

    __slots__ = ()
    _called = "a path"

    @classmethod
    def _lengths(cls, size: int) -> range:
        return range(2, size + 1)

    @classmethod
    def _blank(cls, size: int) -> Route:
        return sequences.free_route(size)

    @property
    def second(self) -> Node:
        return self._part(Node, "second", sequences.second, lambda s: frozenset(s[1:2]))

    def through(self, nodes: NodeSet) -> Path:
        """The subsequence that keeps the two ends and `nodes`."""
        return apply(
            Path,
            "{}.through({})",
            sequences.through,
            lambda s, kept: tuple(v for v in s if v in kept or v in (s[0], s[-1])),
            Path._take(self),
            NodeSet._take(nodes),
        )
