"""Contracts about the total effect of a treatment on an outcome."""

import numpy as np

from upton.core.graph import Graph
from upton.core.mpdag import adjustment as adjusting
from upton.core.mpdag import effects, identification
from upton.encodings.graphs import identification as definitions
from upton.encodings.graphs.pdags import meek_closure
from upton.proofs.regress.answers import Listing
from upton.proofs.regress.contract import Ends, Graphs, Optional, contract, implements
from upton.proofs.regress.contracts.classes import represented
from upton.proofs.regress.inputs.kinds import MPDAGS
from upton.proofs.regress.tables import ARROW, Bits, split, tabulate


@contract(MPDAGS)
def identifiability(g: Graphs, treatment: Ends, outcome: Ends) -> Bits:
    """Does every proper possibly causal path start with an arrow?"""
    return tabulate(definitions.is_identified, g, treatment, outcome)


@contract(MPDAGS)
def idgraphs(g: Graphs, treatment: Ends, outcome: Ends) -> Listing:
    """One MPDAG for each possible effect.

    By Theorem 3 of Guo and Perković, each holds all the DAGs with its effect. So the list is the
    same however ties between shortest paths are broken.
    """
    inputs, graphs, found = np.arange(len(g)), g, []
    while len(graphs):
        graphs = tabulate(meek_closure, graphs)
        deciding = tabulate(definitions.deciding_edges, graphs, treatment[inputs], outcome[inputs])
        identified, inputs, graphs = split(inputs, graphs, deciding[:, ARROW])
        found.append(identified)
    return Listing(*map(np.concatenate, zip(*found, strict=True)))


@contract(MPDAGS)
def adjustment(g: Graphs, treatment: Ends, outcome: Ends, given: Optional) -> Bits:
    """Does `given` meet the adjustment criterion in every DAG that the graph represents?"""
    inputs, dags = represented(g)
    sets = (x[inputs] for x in (treatment, outcome, given))
    met = tabulate(definitions.meets_adjustment_criterion, dags, *sets)
    return np.isin(np.arange(len(g)), inputs[~met], invert=True)


@contract(MPDAGS, most_nodes=7)
def adjustability(g: Graphs, treatment: Ends, outcome: Ends) -> Bits:
    """Is some set an adjustment set? Each one is tried."""
    size = g.shape[-1]
    subsets = (np.arange(2**size)[:, None] >> np.arange(size) & 1).astype(np.bool_)
    inputs, chosen = np.nonzero(~((treatment | outcome)[:, None] & subsets).any(axis=2))
    valid = adjustment.definition(g[inputs], treatment[inputs], outcome[inputs], subsets[chosen])
    return np.isin(np.arange(len(g)), inputs[valid])


@implements(adjustability)
def optimal_set_is_valid(g: Graph, treatment: set[str], outcome: set[str]) -> bool:
    found = adjusting.optimal_adjustment_set(g, treatment, outcome)
    assert found is None or adjusting.is_adjustment_set(g, treatment, outcome, found), found
    return found is not None


core_identifiability = implements(identifiability)(identification.is_identified)
core_idgraphs = implements(idgraphs)(effects.idgraphs)
core_adjustment = implements(adjustment)(adjusting.is_adjustment_set)
