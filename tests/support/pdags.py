"""DAGs and PDAGs by brute force, straight from the definitions."""

from itertools import combinations, permutations, product

from hypothesis import strategies as st

from upton.core.graph import Graph


def every_pdag_like(size):
    """Each graph with at most one directed or undirected edge a pair, directed cycles included."""
    pairs = list(combinations(range(size), 2))
    for marks in product(range(4), repeat=len(pairs)):
        yield marked(size, pairs, marks)


def marked(size, pairs, marks):
    chosen = list(zip(pairs, marks, strict=True))
    return Graph(
        nodes=range(size),
        directed=[pair[:: 1 if mark == 1 else -1] for pair, mark in chosen if mark in (1, 2)],
        undirected=[pair for pair, mark in chosen if mark == 3],
    )


def skeleton(g):
    return {frozenset(edge) for edge in g.directed + g.undirected}


def colliders(arrows, joined):
    return {
        (frozenset((a, c)), b)
        for (a, b), (c, d) in combinations(arrows, 2)
        if b == d and frozenset((a, c)) not in joined
    }


def brute_dags(g):
    """The arrows of each represented DAG."""
    joined = skeleton(g)
    oriented = set()
    for order in permutations(g.nodes):
        rank = dict(zip(order, range(len(order)), strict=True))
        if all(rank[u] < rank[v] for u, v in g.directed):
            turned = [(u, v) if rank[u] < rank[v] else (v, u) for u, v in g.undirected]
            oriented.add(frozenset([*g.directed, *turned]))
    wanted = colliders(g.directed, joined)
    return {arrows for arrows in oriented if colliders(arrows, joined) == wanted}


def summary(nodes, members):
    """The graph that directs an edge when all these DAGs agree on it."""
    agreed = frozenset.intersection(*members)
    return Graph(nodes=nodes, directed=agreed, undirected=frozenset.union(*members) - agreed)


def loosened(dag, kept=()):
    """The DAG with only its unshielded colliders and the `kept` arrows directed."""
    fixed = {(a, b) for ends, b in colliders(dag.directed, skeleton(dag)) for a in ends} | {*kept}
    return Graph(nodes=dag.nodes, directed=fixed, undirected=set(dag.directed) - fixed)


def random_dag(rng, size):
    """Often with few colliders, so that its class is large."""
    order = rng.sample(range(size), size)
    density, moral = rng.choice([0.4, 0.6, 0.8]), rng.random() < 0.7
    arrows = {pair for pair in combinations(order, 2) if rng.random() < density}
    for node in reversed(order) if moral else ():
        if rng.random() < 0.9:
            arrows |= set(combinations([u for u in order if (u, node) in arrows], 2))
    return Graph(nodes=range(size), directed=sorted(arrows))


def random_pdag(rng, size):
    """A PDAG that represents a DAG, and need not be closed."""
    dag = random_dag(rng, size)
    share = rng.choice([0, 0.15, 0.3])
    return loosened(dag, [arrow for arrow in dag.directed if rng.random() < share])


def random_marks(rng, size):
    pairs = list(combinations(range(size), 2))
    return marked(size, pairs, rng.choices(range(4), [5, 1, 1, 6], k=len(pairs)))


rngs = st.randoms(use_true_random=True)
