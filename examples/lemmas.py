"""Four textbook lemmas that neither paper proves: `upton prove examples/lemmas.py --up-to 5`."""

from upton import (
    ADMG,
    DAG,
    Node,
    NodeSet,
    assume,
    claim,
    d_separated,
    directed_edges,
    disjoint,
    induced_subgraph,
    is_adjustment_set,
    is_dag,
    moral_graph,
    same_separations,
    u_separated,
    without_arrows_into,
    without_arrows_out_of,
)


@claim
def back_door_adjusts(g: DAG, x: Node, y: Node, z: NodeSet):
    """A set that meets the back-door criterion meets the adjustment criterion."""
    assume(disjoint(x, y, z), z.isdisjoint(g.descendants(x)))
    assume(d_separated(without_arrows_out_of(g, x), x, y, z))
    return is_adjustment_set(g, x, y, z)


@claim
def moralisation(g: ADMG, a: NodeSet, b: NodeSet, c: NodeSet):
    """d-separation is separation in the moral graph of the three sets' ancestors."""
    assume(disjoint(a, b, c))
    ancestral = induced_subgraph(g, g.ancestors(a | b | c))
    return d_separated(g, a, b, c) == u_separated(moral_graph(ancestral), a, b, c)


@claim
def only_covered_edges_reverse(g: DAG, u: Node, v: Node):
    """Reversing an edge gives an equivalent DAG exactly when that edge is covered."""
    assume(g.has_directed(u, v))
    h = (g - directed_edges(u, v)) | directed_edges(v, u)
    covered = g.parents(v) == g.parents(u) | u
    return covered == (is_dag(h) & same_separations(g, h, separation="d"))


@claim
def rule_1_follows(g: ADMG, x: NodeSet, y: Node, z: Node, w: NodeSet):
    """Where rule 1 of the do-calculus drops an observation, the conditions of rule 2 and rule 3
    are met, which drop it too."""
    assume(disjoint(x, y, z, w))
    done = without_arrows_into(g, x)
    assume(d_separated(done, y, z, x | w))
    rule_2 = d_separated(without_arrows_out_of(done, z), y, z, x | w)
    rule_3 = d_separated(without_arrows_into(done, z - done.ancestors(w)), y, z, x | w)
    return rule_2 & rule_3
