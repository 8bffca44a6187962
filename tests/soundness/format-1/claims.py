"""The claim of the certificate beside this file. Do not make that certificate afresh.

It is the manifest and the listed proofs of `upton prove claims.py --up-to 2 --cases 2 --out DIR`.
"""

from upton import DAG, Node, NodeSet, assume, claim, for_all, implies


@claim
def closed_sets(g: DAG, s: NodeSet, v: Node):
    """A set that holds the parents of each of its parts holds its members' ancestors."""
    assume(for_all(NodeSet, lambda t: implies(t <= s, g.parents(t) <= s)), v <= s)
    return g.ancestors(v) <= s
