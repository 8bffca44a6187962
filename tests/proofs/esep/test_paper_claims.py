"""The E-separation paper's claims: their verdicts, and that each true one is able to fail."""

import inspect

import pytest

from upton import claim, prove, prove_all
from upton.proofs.catalogue import catalogue
from upton.proofs.esep import components, directed_classes, graphoids, inseparable, markov

MODULES = {m.__name__ for m in (graphoids, markov, components, directed_classes, inseparable)}
CLAIMS = {name: c for name, c in catalogue().items() if c.function.__module__ in MODULES}

# The nodes and edges of a smallest counterexample, and what the paper says.
FALSE = {
    "right-redundancy": (2, 1, "denies"),
    "left-weak-union": (2, 1, "denies"),
    "right-contraction": (2, 1, "leaves open"),
    "right-intersection": (2, 1, "leaves open"),
    "latent-projection-loopless": (2, 1, "leaves open"),
    "self-loop-testable": (1, 1, "asserts"),
    "bidirected-inseparable": (2, 1, "asserts"),
    "inseparable-inducing": (4, 5, "leaves open"),
}

FAULTS = [
    ("left-composition", "for_all(Node, lambda v: implies(v <= a,", "for_all(Node, lambda v: (", 1),
    ("right-composition", "e_separated(g, a, v, c)", "e_separated(g, a, v, c | b)", 1),
    ("right-decomposition-step", "v <= b, ", "", 1),
    ("right-composition-step", "e_separated(g, a, v, c)", "e_separated(g, a, v, c | b)", 2),
    ("left-redundancy", "a, b, a)", "a, b, a - b)", 1),
    ("left-decomposition", "d <= a", "a <= d", 1),
    ("right-decomposition", "d <= b", "b <= d", 1),
    ("right-weak-union-step", ", e_separated(g, a, d, c)", "", 2),
    ("right-weak-union", "d <= b", "d <= a | b", 2),
    ("left-contraction-step", "e_separated(g, a, b, c), ", "", 1),
    ("left-contraction", "d, b, a | c", "d, b, a | b | c", 1),
    ("left-intersection-step", ", e_separated(g, c, b, a)", "", 2),
    ("left-intersection", "a & c", "a - c", 1),
    ("edge-monotone", "g <= h", "h <= g", 1),
    ("walk-to-path", "has_open_path(g,", "has_open_path(g.directed_part,", 1),
    ("acyclification", "sigma_separated(g", "d_separated(g", 4),
    ("acyclification", "g.component(v)", "g.descendants(v)", 3),
    ("markov-property", "(g, latent), a", "(g, latent).directed_part, a", 2),
    (
        "markov-property",
        "increments_separated(g, a, b, c)",
        "increments_separated(g, a, b, c - b)",
        1,
    ),
    ("latent-projection", "latent_projection(g, latent)", "g & latent_projection(g, latent)", 2),
    ("latent-projection-loopless-repaired", "loopless | _at", "loopless - _at", 2),
    ("component-shielded", "g.component(v), shield(g, v)", "g.component(v), g.parents(v)", 3),
    ("component-one-way", "g.component(v) != g.component(w)", "v != w", 2),
    ("component-one-way", "separated(v, w) | ", "", 2),
    ("self-loop-testable-repaired", "assume(g.component(v) == v)", "", 2),
    ("dg-separable", "= greatest_dg(g)", "= g", 2),
    ("dg-separable", "greatest.parents(b)", "g.parents(b)", 3),
    ("greatest-dg-formula", "g, greatest_dg(g)", "g, greatest_dg(g | edges(a, b))", 1),
    ("discovery-oracle", "greatest_dg(g)", "g", 2),
    ("discovery-oracle", "k - i", "k", 1),
    ("discovery-oracle", "i <= kept - k", "(i <= kept - k) & (k.size <= 1)", 3),
    ("add-edge-inside", "i != j, ", "", 1),
    ("add-edge-parallel", "i <= shield(g, j)", "i <= g.ancestors(j)", 3),
    ("add-edge-new", "g.children(i).isdisjoint(g.component(j))", "~g.has_directed(i, j)", 3),
    ("add-self-loop", ", g.component(j).size == 1", "", 2),
    ("dg-edge-removal", " & (smaller.component(w) == component)", "", 2),
    ("dg-edge-removal", "component).size >= 2", "component).size >= 1", 2),
    ("dg-edge-removal", " & (component.size >= 2)", "", 1),
    ("dg-test-by-greatest", "greatest_dg(h))", "h)", 2),
    ("dg-equivalence", "same_separations(g, h)", 'same_separations(g, h, separation="mu")', 2),
    ("inducing-inseparable", "has_inducing_path(g, v, w)", "has_inducing_path(g, w, v)", 2),
    ("inducing-component", "g.component(w)", "g.descendants(w)", 3),
    ("bidirected-inseparable-repaired", "g.component(v | w)", "g.descendants(v | w)", 3),
    ("add-bidirected", "_joined(g, i, j)", "g.adjacent(i, j)", 2),
]


def test_the_true_claims_hold_on_three_nodes():
    true = [name for name in CLAIMS if name not in FALSE]
    results = prove_all(*true, up_to=3, jobs=1)
    assert {r.claim.name: r.verdict for r in results} == dict.fromkeys(true, "holds")
    assert not any(r.claim.known_false for r in results)


@pytest.mark.parametrize("name", FALSE)
def test_a_false_claim_fails_as_recorded(name):
    result = prove(name, up_to=4, jobs=1)
    assert result.verdict == "refuted"
    assert (result.nodes, result.example.edges, result.claim.known_false.paper) == FALSE[name]
    assert result.as_recorded
    assert result.smallest


def test_each_erratum_has_a_repair():
    errata = [name for name, (*_, paper) in FALSE.items() if paper == "asserts"]
    assert {f"{name}-repaired" for name in errata} <= set(CLAIMS)


def test_each_true_claim_has_a_planted_fault():
    assert {name for name, *_ in FAULTS} == set(CLAIMS) - set(FALSE)


@pytest.mark.parametrize(("name", "right", "wrong", "nodes"), FAULTS)
def test_a_planted_fault_is_caught(name, right, wrong, nodes):
    function = CLAIMS[name].function
    source = inspect.getsource(function)
    source = source[source.index("\ndef ") :]
    assert source.count(right) == 1
    scope = {**function.__globals__, "edges": directed_classes.directed_edges}
    exec(source.replace(right, wrong), scope)
    result = prove(claim(scope[function.__name__]), up_to=4, jobs=1)
    assert (result.verdict, result.nodes) == ("refuted", nodes)
