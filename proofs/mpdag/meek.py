"""Meek's rules, against the set of represented DAGs."""

from upton.solver.language.claim import KnownFalse, assume, claim
from upton.solver.language.graphs import AnyGraph
from upton.solver.language.kinds import DAG, PDAG
from upton.solver.language.quantifiers import exists
from upton.solver.language.sets import Node
from upton.solver.language.values import Truth
from upton.solver.language.vocabulary.pdags import meek_closure, represents


def _some_dag_has(g: AnyGraph, u: Node, v: Node) -> Truth:
    return exists(DAG, lambda other: represents(g, other) & other.has_directed(u, v))


@claim(source="Guo and Perković, Figure 3")
def meek_sound(g: PDAG, d: DAG) -> Truth:
    """An edge oriented by rules 1-4 has that direction in every represented DAG."""
    assume(represents(g, d))
    return meek_closure(g).directed_part <= d


@claim(source="Guo and Perković, Figure 3")
def meek_complete(g: PDAG, d: DAG, u: Node, v: Node) -> Truth:
    """An edge that rules 1-4 leave undirected has each direction in some represented DAG."""
    assume(represents(g, d), meek_closure(g).has_undirected(u, v))
    return _some_dag_has(g, u, v)


@claim(source="Guo and Perković, Figure 3", known_false=KnownFalse(4))
def three_rules_knowledge(g: PDAG, d: DAG, u: Node, v: Node) -> Truth:
    """Rules 1-3 suffice with background knowledge too."""
    assume(represents(g, d), meek_closure(g, rules=(1, 2, 3)).has_undirected(u, v))
    return _some_dag_has(g, u, v)
