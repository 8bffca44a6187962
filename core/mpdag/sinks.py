"""Orienting undirected edges by removing sinks.

A node can be a sink if no arrow leaves it, and each of its undirected neighbours is adjacent to all
the other nodes that it is adjacent to: pointing its edges at it then makes no new unshielded
collider. Removing any such node keeps a PDAG extendable.

In an acyclic graph that is closed under Meek's rules, the nodes of a bucket share their parents
outside it. So buckets can be oriented one by one, and the other nodes are never looked at.

Source: Dor and Tarsi, "A Simple Algorithm to Construct a Consistent Extension of a Partially
Oriented Graph".
"""

from collections.abc import Iterable
from heapq import heapify, heappop, heappush

from upton.core.mpdag.draft import Arrow, Draft


def remove_sinks(draft: Draft, nodes: Iterable[int]) -> list[Arrow] | None:
    """A direction for each undirected edge in these whole buckets of a closed, acyclic draft, or
    None if no DAG has any. The draft is left as it is."""
    parents, adjacent = draft.parents, draft.adjacent
    neighbours = {v: set(around) for v in nodes if (around := draft.neighbours[v])}
    left = set(neighbours)
    children_left = {v: len(draft.children[v] & left) for v in left}
    # Trying nodes with few neighbours first spares a hub from being tested again and again.
    candidates = [(len(neighbours[v]), -v) for v in left if not children_left[v]]
    heapify(candidates)
    passed: set[int] = set()
    arrows: list[Arrow] = []
    while candidates:
        count, v = heappop(candidates)
        v = -v
        around = neighbours[v]
        if v not in left or count != len(around):
            continue
        # With one neighbour, rule 1 has seen to it already.
        if count > 1 and v not in passed:
            joined = around | parents[v]
            if not all(joined <= adjacent[w] for w in around):
                continue
            # A twin passes too, which saves a clique from taking cubic time.
            for w in around:
                alike = len(neighbours[w]) == count and parents[w] == parents[v]
                if alike and neighbours[w] - around == {v}:
                    passed.add(w)
        left.remove(v)
        for w in around:
            arrows.append((w, v))
            neighbours[w].remove(v)
        above = parents[v] & left
        for parent in above:
            children_left[parent] -= 1
        for w in around | above:
            if not children_left[w]:
                heappush(candidates, (len(neighbours[w]), -w))
    return None if left else arrows
