"""When a total effect is identified, and which sets adjust for it.

A path is possibly causal if no arrow leads from any of its nodes to an earlier one. It offends if
it is possibly causal, leads from a treatment to an outcome, meets no other treatment, and starts
with an undirected edge. Whether a path may grow depends on its end and its set of nodes alone, so
paths that share these share a gate.

Source: Guo and Perković, "Minimal Enumeration of All Possible Total Effects in a Markov
Equivalence Class", Section 2 and Theorems 1 and 2.
"""

from collections import defaultdict
from collections.abc import Iterator

from upton.encodings.graphs.pdags import is_dag, represents, represents_a_dag
from upton.encodings.graphs.relations import overlap, reach, without
from upton.encodings.graphs.separation import d_separated
from upton.encodings.graphs.structures import (
    Edges,
    Nodes,
    Table,
    Unfit,
    directed,
    free_edges,
    nodes_where,
    nothing,
    table,
    transposed,
)
from upton.encodings.logic.circuit import (
    FALSE,
    Bit,
    both,
    collecting_inputs,
    either,
    every,
    for_all,
    implies,
    shared,
    some,
)
from upton.encodings.logic.counting import Tally

# With 12 nodes, and any edges, no length has more sets of paths than this.
MOST_PATH_SETS = 5544

# For a first node and a set of nodes: is there such a path?
Paths = dict[tuple[int, frozenset[int]], Bit]


def _no_arrow_back(g: Edges, nodes: frozenset[int], first: int) -> Bit:
    return every(-g.arrow[later][first] for later in sorted(nodes))


def _paths_to_outcome(g: Edges, treatment: Nodes, outcome: Nodes) -> Iterator[Paths]:
    """The possibly causal paths to an outcome that meet no treatment, by number of nodes."""
    ends = without(outcome, treatment).member
    paths = {(y, frozenset([y])): ends[y] for y in g.nodes if ends[y] != FALSE}
    for _ in range(g.size - 1):
        if len(paths) > MOST_PATH_SETS:
            raise Unfit("words about offending paths take graphs of at most 12 nodes")
        yield paths
        steps: dict[tuple[int, frozenset[int]], list[Bit]] = defaultdict(list)
        for (v, nodes), bit in paths.items():
            for u in g.nodes:
                if u not in nodes and (edge := either(g.arrow[u][v], g.line[u][v])) != FALSE:
                    steps[u, nodes].append(both(edge, bit))
        longer = {
            (u, nodes | {u}): both(some(ways), -treatment.member[u], _no_arrow_back(g, nodes, u))
            for (u, nodes), ways in steps.items()
        }
        paths = {key: bit for key, bit in longer.items() if bit != FALSE}


@shared
def _first_edges(g: Edges, treatment: Nodes, outcome: Nodes) -> list[Table]:
    """The first edges of the offending paths of 1 edge, of 2 edges, and so on."""

    def starting(paths: Paths) -> Table:
        ways: dict[tuple[int, int], list[Bit]] = defaultdict(list)
        for (v, nodes), bit in paths.items():
            for a in g.nodes:
                if a not in nodes and FALSE not in (treatment.member[a], g.line[a][v]):
                    ways[a, v].append(both(bit, _no_arrow_back(g, nodes, a)))
        return table(g.size, lambda a, v: both(treatment.member[a], g.line[a][v], some(ways[a, v])))

    return [starting(paths) for paths in _paths_to_outcome(g, treatment, outcome)]


def _any(relations: list[Table]) -> Bit:
    return some(bit for relation in relations for row in relation for bit in row)


def is_identified(g: Edges, treatment: Nodes, outcome: Nodes) -> Bit:
    """No path offends."""
    return -_any(_first_edges(g, treatment, outcome))


def offending_edges(g: Edges, treatment: Nodes, outcome: Nodes) -> Edges:
    """An arrow a → v for each a − v that is the first edge of an offending path."""
    by_length = _first_edges(g, treatment, outcome)
    return directed(table(g.size, lambda a, v: some(first[a][v] for first in by_length)))


def deciding_edges(g: Edges, treatment: Nodes, outcome: Nodes) -> Edges:
    """An arrow a → v for each a − v that is the first edge of a shortest offending path."""
    by_length = _first_edges(g, treatment, outcome)
    layers = [(first, -_any(by_length[:k])) for k, first in enumerate(by_length)]
    return directed(
        table(g.size, lambda a, v: some(both(first[a][v], shortest) for first, shortest in layers))
    )


def offending_length(g: Edges, treatment: Nodes, outcome: Nodes) -> Tally:
    """The number of edges on a shortest offending path, or 0 if no path offends."""
    by_length = _first_edges(g, treatment, outcome)
    return Tally(tuple(both(_any(by_length), -_any(by_length[:k])) for k in range(len(by_length))))


def meets_adjustment_criterion(dag: Edges, treatment: Nodes, outcome: Nodes, given: Nodes) -> Bit:
    """Nothing given descends from a node after the first on a proper causal path, and `given`
    d-separates treatment and outcome once the first edges of those paths are removed.

    Source: Perković, Textor, Kalisch and Maathuis, "Complete Graphical Characterization and
    Construction of Adjustment Sets in Markov Equivalence Classes of Ancestral Graphs".
    """
    proper = table(dag.size, lambda u, v: both(dag.arrow[u][v], -treatment.member[v]))
    below, above = reach(proper, treatment), reach(transposed(proper), outcome)
    causal = without(
        nodes_where(dag.size, lambda v: both(below.member[v], above.member[v])), treatment
    )
    back_doors = table(
        dag.size, lambda u, v: both(dag.arrow[u][v], -both(treatment.member[u], causal.member[v]))
    )
    return both(
        -overlap(given, reach(dag.arrow, causal)),
        d_separated(directed(back_doors), treatment, outcome, given),
    )


def is_adjustment_set(g: Edges, treatment: Nodes, outcome: Nodes, given: Nodes) -> Bit:
    """The three sets are disjoint, `g` represents a DAG, and the criterion is met in each one."""
    apart = -either(overlap(treatment, outcome), overlap(treatment, given), overlap(outcome, given))
    if g.line == nothing(g.size):
        return both(apart, is_dag(g), meets_adjustment_criterion(g, treatment, outcome, given))
    with collecting_inputs() as variables:
        dag = free_edges(g.size)
    met = implies(represents(g, dag), meets_adjustment_criterion(dag, treatment, outcome, given))
    return both(apart, represents_a_dag(g), for_all(variables, met))
