"""Open paths: open walks without their loops."""

from upton.core.graph import Graph, Names
from upton.core.mixed.lifting import Copy
from upton.core.mixed.separation import open_walk
from upton.core.mixed.walk import Walk


def open_path(g: Graph, a: Names, b: Names, given: Names = ()) -> Walk | None:
    """A path in the lifted graph that E-connects `a` to `b`, or None if they are separated.

    It is the open walk with its loops cut out, so its colliders are ancestors of given nodes.

    >>> print(open_path(Graph("a -> c; b -> c"), "a", "b", "c"))
    a_0 -> c_1 <- b_1

    Manten et al., "An Asymmetric Independence Model for Causal Discovery on Path Spaces",
    Lemma 3.3.
    """
    walk = open_walk(g, a, b, given, separation="e")
    if walk is None:
        return None
    assert walk.times is not None
    copies = list(map(Copy, walk.nodes, walk.times))
    last_visit = {copy: place for place, copy in enumerate(copies)}
    kept = [last_visit[copies[0]]]
    while kept[-1] < len(walk.marks):
        kept.append(last_visit[copies[kept[-1] + 1]])
    return Walk(
        nodes=tuple(walk.nodes[place] for place in kept),
        marks=tuple(walk.marks[place] for place in kept[:-1]),
        times=tuple(walk.times[place] for place in kept),
    )


def has_open_path(g: Graph, a: Names, b: Names, given: Names = ()) -> bool:
    """Is there an `open_path`?

    >>> has_open_path(Graph("a -> b; b -> c"), "a", "c", "b")
    False
    """
    return open_path(g, a, b, given) is not None
