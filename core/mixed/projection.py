"""Latent projection: the graph that remains when some nodes are not observed."""

import numpy as np
from numpy.typing import NDArray

from upton.core.formats.interchange import as_graph
from upton.core.graph import NO_EDGES, Graph, Names, Positions, distinct
from upton.core.kernel import Kernel
from upton.core.mixed.search import HEAD, TAIL
from upton.core.mixed.separation import plain_ends
from upton.core.mixed.structure import among, limit_edges, refuse_undirected

TITLE = "The latent projection"


def latent_projection(g: Graph, latent: Names) -> Graph:
    """The graph on the other nodes, with an edge for each walk through `latent` with no collider.

    The edge has the walk's marks at its ends. A node with a latent parent gets a bidirected
    self-loop, from the walk up to that parent and back.

    >>> print(latent_projection(Graph("a -> u; u -> b; u -> c"), "u"))
    a -> b; a -> c; b <-> b; b <-> c; c <-> c

    Manten et al., "An Asymmetric Independence Model for Causal Discovery on Path Spaces",
    Definition 3.14.
    """
    g = as_graph(g)
    refuse_undirected(g, TITLE)
    hidden = among(g, latent)
    tails, heads = _walks_into(g, hidden).T
    ends = np.column_stack([tails >> 1, heads])
    renumbered = (np.cumsum(~hidden) - 1).astype(np.int32)

    def edges(direct: Positions, mark: int) -> Positions:
        kept = direct[~hidden[direct].any(axis=1)]
        return distinct(renumbered[np.concatenate([kept, ends[tails & 1 == mark]])])

    observed = Graph(nodes=[g.nodes[node] for node in np.flatnonzero(~hidden).tolist()])
    return observed.rewired(arrows=edges(g.arrows, TAIL), arcs=edges(g.arcs, HEAD))


def _walks_into(graph: Graph, hidden: NDArray[np.bool_]) -> Positions:
    """A row (end, node) for each walk from an observed end to an arrowhead at an observed node."""
    entered = np.concatenate([graph.arrows, graph.arcs, graph.arcs[:, ::-1]])
    nodes = np.unique(entered[hidden[entered[:, 0]] & ~hidden[entered[:, 1]], 1])
    if not len(nodes):
        return NO_EDGES
    starts, far_ends = plain_ends(graph)
    seen_from, stack, found = np.full((3, 2 * len(hidden) + 1), -1, np.int32)
    reached, total = [], 0
    for node in nodes.tolist():
        count = _explore(node, starts, far_ends, hidden, seen_from, stack, found)
        reached.append(found[:count].copy())
        total += count
        limit_edges(total, TITLE)
    return np.column_stack([np.concatenate(reached), np.repeat(nodes, list(map(len, reached)))])


@Kernel
def _explore(
    origin: int,
    starts: Positions,
    far_ends: Positions,
    hidden: NDArray[np.bool_],
    seen_from: Positions,
    stack: Positions,
    found: Positions,
) -> int:
    """Walk back from the arrowheads at `origin`. A bidirected edge is found from its later node."""
    stack[0] = 2 * origin + HEAD
    height, count = 1, 0
    while height:
        height -= 1
        leaving = stack[height]
        for i in range(starts[leaving], starts[leaving + 1]):
            far = far_ends[i]
            node = far >> 1
            if not hidden[node]:
                if seen_from[far] != origin and (far & 1 == TAIL or node <= origin):
                    seen_from[far] = origin
                    found[count] = far
                    count += 1
                continue
            # After arriving by an arrowhead, leaving by one would make a collider.
            for onward in range(2 * node, 2 * node + 2 - (far & 1)):
                if seen_from[onward] != origin:
                    seen_from[onward] = origin
                    stack[height] = onward
                    height += 1
    return count
