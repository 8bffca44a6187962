"""Partially directed graphs, the DAGs that they represent, and Meek's rules.

Source: Guo and Perković, "Minimal Enumeration of All Possible Total Effects in a Markov
Equivalence Class", Section 2.
"""

from collections.abc import Callable, Collection, Iterable
from itertools import combinations, permutations
from math import comb

from upton.encodings.graphs.relations import adjacency, is_acyclic
from upton.encodings.graphs.structures import (
    Edges,
    Table,
    bits_of,
    cellwise,
    contained,
    directed,
    equal,
    free_edges,
    nothing,
    table,
)
from upton.encodings.logic.circuit import (
    FALSE,
    TRUE,
    Bit,
    both,
    choose,
    collecting_inputs,
    either,
    every,
    exists,
    same,
    shared,
    some,
)

ALL_RULES = (1, 2, 3, 4)


def _others(g: Edges, *nodes: int) -> list[int]:
    return [v for v in g.nodes if v not in nodes]


def is_pdag(g: Edges) -> Bit:
    """Arrows and lines only, at most one between two nodes, and no directed cycle."""
    pairs = [(u, v) for u in g.nodes for v in g.nodes]
    clash = some(both(g.line[u][v], TRUE if u == v else g.arrow[u][v]) for u, v in pairs)
    return both(is_acyclic(g), -clash, -some(g.arc[u][v] for u, v in pairs))


def is_dag(g: Edges) -> Bit:
    return both(is_acyclic(g), -some(bits_of(g._replace(arrow=nothing(g.size)))))


def unshielded_collider(g: Edges, a: int, b: int, c: int) -> Bit:
    return both(g.arrow[a][b], g.arrow[c][b], -adjacency(g)[a][c])


def same_skeleton_and_colliders(g: Edges, h: Edges) -> Bit:
    skeleton = every(same(adjacency(g)[u][v], adjacency(h)[u][v]) for u in g.nodes for v in g.nodes)
    colliders = every(
        same(unshielded_collider(g, a, b, c), unshielded_collider(h, a, b, c))
        for a, c in combinations(g.nodes, 2)
        for b in _others(g, a, c)
    )
    return both(skeleton, colliders)


def represents(g: Edges, dag: Edges) -> Bit:
    """`dag` is a DAG with the adjacencies, the unshielded colliders and the arrows of `g`."""
    keeps_arrows = contained(directed(g.arrow), dag)
    return both(is_pdag(g), is_dag(dag), keeps_arrows, same_skeleton_and_colliders(g, dag))


@shared
def represents_a_dag(g: Edges) -> Bit:
    with collecting_inputs() as variables:
        dag = free_edges(g.size)
    return exists(variables, represents(g, dag))


@shared
def passes_sink_removal(g: Edges) -> Bit:
    """Dor and Tarsi's test: removing potential sinks, again and again, leaves no node.

    A potential sink has no arrow out, and each of its undirected neighbours is adjacent to all else
    that it is adjacent to. It stays one when others are removed, so each round removes them all.
    """
    adjacent = adjacency(g)

    def stays(v: int, left: list[Bit]) -> Bit:
        has_child = some(both(left[w], g.arrow[v][w]) for w in g.nodes)
        makes_collider = some(
            both(left[u], left[w], both(g.line[v][u], adjacent[v][w], -adjacent[u][w]))
            for u, w in permutations(_others(g, v), 2)
        )
        return both(left[v], either(has_child, makes_collider))

    left = [TRUE] * g.size
    for _ in g.nodes:
        left = [stays(v, left) for v in g.nodes]
    return both(is_pdag(g), -some(left))


def rule_1(g: Edges, adjacent: Table, a: int, b: int) -> Iterable[Bit]:
    for c in _others(g, a, b):
        yield both(g.arrow[c][a], -adjacent[c][b])


def rule_2(g: Edges, adjacent: Table, a: int, b: int) -> Iterable[Bit]:
    for c in _others(g, a, b):
        yield both(g.arrow[a][c], g.arrow[c][b])


def rule_3(g: Edges, adjacent: Table, a: int, b: int) -> Iterable[Bit]:
    for c, d in combinations(_others(g, a, b), 2):
        yield both(g.line[a][c], g.arrow[c][b], g.line[a][d], g.arrow[d][b], -adjacent[c][d])


def rule_4(g: Edges, adjacent: Table, a: int, b: int) -> Iterable[Bit]:
    for c, d in permutations(_others(g, a, b), 2):
        yield both(g.line[a][c], g.arrow[c][d], g.arrow[d][b], adjacent[a][d], -adjacent[c][b])


RULES: dict[int, Callable[[Edges, Table, int, int], Iterable[Bit]]] = {
    1: rule_1,
    2: rule_2,
    3: rule_3,
    4: rule_4,
}


def forced(g: Edges, adjacent: Table, rules: Collection[int]) -> Table:
    """The lines a − b that one of the rules orients as a → b."""
    if not set(rules) <= set(RULES):
        raise ValueError(f"Meek's rules are numbered 1 to 4, not {rules}")

    def fires(a: int, b: int) -> Bit:
        if g.line[a][b] == FALSE:
            return FALSE
        return both(g.line[a][b], some(x for rule in rules for x in RULES[rule](g, adjacent, a, b)))

    return table(g.size, fires)


def is_meek_closed(g: Edges, *, rules: Collection[int] = ALL_RULES) -> Bit:
    return -some(bits_of(directed(forced(g, adjacency(g), rules))))


def forced_arrows(g: Edges, *, rules: Collection[int] = ALL_RULES) -> Edges:
    """The arrows that a single use of a rule can add to `g`; none unless it is a PDAG."""
    pdag = is_pdag(g)
    return directed(cellwise(lambda bit: both(pdag, bit), forced(g, adjacency(g), rules)))


def _if(condition: Bit, then: Edges, otherwise: Edges) -> Edges:
    return cellwise(lambda x, y: choose(condition, x, y), then, otherwise)


def with_arrows(g: Edges, arrow: Table) -> Edges:
    """`g` with these arrows in place of the lines between their ends."""
    line = table(g.size, lambda u, v: both(g.line[u][v], -arrow[u][v], -arrow[v][u]))
    return Edges(cellwise(either, g.arrow, arrow), line, g.arc)


def _closed(g: Edges, rules: Collection[int]) -> Edges:
    closed = g
    for _ in range(comb(g.size, 2)):  # A round that changes anything uses up a line.
        closed = with_arrows(closed, forced(closed, adjacency(g), rules))
    return closed


def meek_closure(g: Edges, *, rules: Collection[int] = ALL_RULES) -> Edges:
    """Apply the rules until none fires. A graph that fails sink removal is left as it is."""
    return _if(passes_sink_removal(g), _closed(g, rules), g)


def is_mpdag(g: Edges) -> Bit:
    return both(is_pdag(g), is_meek_closed(g), represents_a_dag(g))


def colliders_only(g: Edges) -> Edges:
    arrow = table(
        g.size, lambda a, b: some(unshielded_collider(g, a, b, c) for c in _others(g, a, b))
    )
    return with_arrows(Edges(nothing(g.size), adjacency(g), nothing(g.size)), arrow)


def pattern(dag: Edges) -> Edges:
    """The skeleton, with only the arrows of unshielded colliders. Any other graph than a DAG is
    left as it is."""
    return _if(is_dag(dag), colliders_only(dag), dag)


def cpdag(dag: Edges) -> Edges:
    """The pattern, closed under the rules. Any other graph than a DAG is left as it is."""
    return _if(is_dag(dag), _closed(colliders_only(dag), ALL_RULES), dag)


def is_cpdag(g: Edges) -> Bit:
    """An MPDAG with no more arrows than its unshielded colliders force."""
    return both(is_mpdag(g), equal(g, _closed(colliders_only(g), ALL_RULES)))
