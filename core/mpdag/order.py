"""Topological orders, and the checks that a graph is a PDAG or a DAG."""

import numpy as np

from upton.core.formats.arrows import format_edge, format_name
from upton.core.graph import Graph, Positions, sorted_keys
from upton.core.kernel import Kernel
from upton.core.mpdag.errors import EdgeKindError, NoDagError, walk_text


@Kernel
def _sort(
    tails: Positions, heads: Positions, order: Positions, scratch: Positions, earlier: Positions
) -> int:
    """Fill `order` with the nodes that no directed cycle leads to, and count them."""
    size = len(order)
    waiting, latest = scratch[:size], scratch[size:]
    for edge, tail in enumerate(tails):
        waiting[heads[edge]] += 1
        # Each node's outgoing arrows form a linked list, numbered from 1.
        earlier[edge] = latest[tail]
        latest[tail] = edge + 1
    count = 0
    for node in range(size):
        if waiting[node] == 0:
            order[count] = node
            count += 1
    done = 0
    while done < count:
        link = latest[order[done]]
        done += 1
        while link:
            child = heads[link - 1]
            waiting[child] -= 1
            if waiting[child] == 0:
                order[count] = child
                count += 1
            link = earlier[link - 1]
    return count


def _sorted_part(g: Graph) -> Positions:
    size = len(g.nodes)
    order = np.empty(size, np.int32)
    if not len(g.arrows):
        return np.arange(size, dtype=np.int32)
    scratch, earlier = np.zeros(2 * size, np.int32), np.empty(len(g.arrows), np.int32)
    return order[: _sort(*g.tails_and_heads, order, scratch, earlier)]


def directed_cycle(g: Graph) -> list[int] | None:
    """A directed cycle, with its first node repeated at the end."""
    order = _sorted_part(g)
    if len(order) == len(g.nodes):
        return None
    stuck = set(range(len(g.nodes))).difference(order.tolist())
    step: dict[int, int] = {}
    node = min(stuck)
    while node not in step:
        step[node] = len(step)
        node = next(parent for parent in g.parent_rows.row(node) if parent in stuck)
    return [node, *reversed(list(step)[step[node] :])]


def topological_order(g: Graph) -> Positions:
    """The nodes in an order in which every arrow points forward."""
    order = _sorted_part(g)
    if len(order) < len(g.nodes) and (cycle := directed_cycle(g)):
        raise NoDagError(f"The graph has the directed cycle {walk_text(g, cycle)}.")
    return order


def check_pdag(g: Graph) -> Positions:
    """Raise NoDagError unless `g` is a PDAG. Returns a topological order."""
    check_edges(g)
    return topological_order(g)


def check_edges(g: Graph) -> None:
    """Raise EdgeKindError unless only a directed cycle can keep `g` from being a PDAG."""
    if len(g.arcs):
        edge = format_edge(*g.bidirected[0], "<->")
        raise EdgeKindError(f"A DAG or PDAG cannot have the bidirected edge {edge}.")
    if len(g.lines):
        keys = sorted_keys(np.concatenate([g.lines, g.lines[:, ::-1], g.arrows]))
        for key in keys[1:][keys[1:] == keys[:-1]][:1].tolist():
            ends = divmod(key, 1 << 32)
            u, v = (format_name(g.nodes[end]) for end in sorted(ends))
            if ends[0] == ends[1]:
                raise EdgeKindError(f"A DAG or PDAG cannot have the self-loop {u} -- {u}.")
            raise EdgeKindError(f"{u} and {v} are joined by a directed and an undirected edge.")


def check_dag(g: Graph) -> Positions:
    """Raise NoDagError unless `g` is a DAG. Returns a topological order."""
    order = check_pdag(g)
    if len(g.lines):
        raise EdgeKindError(
            f"A DAG is needed, but the edge {walk_text(g, g.lines[0].tolist())} is undirected."
        )
    return order
