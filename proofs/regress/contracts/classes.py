"""Contracts about DAGs and the partially directed graphs that represent them."""

import numpy as np

from upton.core.graph import Graph
from upton.core.mpdag import closure, knowledge, listing
from upton.core.mpdag import cpdag as essential
from upton.core.mpdag import extension as extending
from upton.encodings.graphs import pdags
from upton.encodings.graphs.structures import Edges
from upton.encodings.logic.circuit import Bit, both
from upton.proofs.regress.answers import Listing, OneOf
from upton.proofs.regress.contract import Graphs, contract, implements
from upton.proofs.regress.inputs.kinds import EXTENDABLE
from upton.proofs.regress.settings import BUDGET
from upton.proofs.regress.tables import LINE, Bits, split, tabulate


def represented(g: Bits) -> Listing:
    """Each line is tried both ways. A directed cycle or a new collider would never go away."""
    inputs, graphs, found = np.arange(len(g)), g, []
    while len(graphs):
        kept = tabulate(_may_become_a_member, g[inputs], graphs)
        inputs, graphs = inputs[kept], graphs[kept]
        whole, inputs, graphs = split(inputs, graphs, graphs[:, LINE])
        found.append(whole)
    inputs, graphs = map(np.concatenate, zip(*found, strict=True))
    members = tabulate(pdags.represents, g[inputs], graphs)
    return Listing(inputs[members], graphs[members])


def _may_become_a_member(g: Edges, partly_oriented: Edges) -> Bit:
    return both(
        pdags.is_pdag(partly_oriented), pdags.same_skeleton_and_colliders(g, partly_oriented)
    )


@contract(["dag"])
def cpdag(g: Graphs) -> Bits:
    """The CPDAG of a DAG."""
    return tabulate(pdags.cpdag, g)


@contract(["dag"])
def markov_equivalence(g: Graphs, h: Graphs) -> Bits:
    """Do two DAGs have the same skeleton and unshielded colliders?"""
    return tabulate(pdags.same_skeleton_and_colliders, g, h)


@contract(EXTENDABLE)
def meek_closure(g: Graphs) -> Bits:
    """The closure under Meek's four rules."""
    return tabulate(pdags.meek_closure, g)


@contract(["pdag"])
def extendability(g: Graphs) -> Bits:
    """Does the PDAG represent a DAG?"""
    return np.isin(np.arange(len(g)), represented(g).inputs)


@contract(EXTENDABLE)
def extension(g: Graphs) -> OneOf:
    """Any one DAG that the graph represents."""
    return OneOf(*represented(g))


@contract(EXTENDABLE)
def dag_listing(g: Graphs) -> Listing:
    """Each DAG that the graph represents, once."""
    return represented(g)


@implements(markov_equivalence)
def same_cpdag(g: Graph, h: Graph) -> bool:
    return essential.cpdag(g) == essential.cpdag(h)


@implements(meek_closure, budget=BUDGET)
def orient(g: Graph) -> Graph:
    """The arrows outside unshielded colliders are given as background knowledge."""
    parents = {v: g.parents(v) for v in g.nodes}
    known = [
        (u, v) for u, v in g.directed if all(g.adjacent(u, other) for other in parents[v] - {u})
    ]
    colliders = [edge for edge in g.directed if edge not in known]
    pattern = Graph(nodes=g.nodes, directed=colliders, undirected=[*g.undirected, *known])
    return knowledge.orient(pattern, require=known[::2], forbid=[(v, u) for u, v in known[1::2]])


core_cpdag = implements(cpdag)(essential.cpdag)
core_closure = implements(meek_closure)(closure.meek_closure)
core_extendability = implements(extendability)(extending.is_extendable)
core_extension = implements(extension)(extending.extension)
core_listing = implements(dag_listing, graphs="mpdag")(listing.dags)
core_listing_of_pdags = implements(dag_listing, budget=BUDGET)(listing.dags)
