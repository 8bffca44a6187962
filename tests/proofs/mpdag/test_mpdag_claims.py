"""The group's verdicts, and for each true claim a planted fault that refutes it."""

from dataclasses import replace
from fractions import Fraction

import pytest

import upton
from upton import Graph, prove, prove_all
from upton.proofs.catalogue import catalogue, group
from upton.proofs.mpdag import (
    adjustment,
    calculations,
    consistency,
    equivalence,
    formulas,
    idgraphs,
    meek,
    paths,
    terms,
)

FALSE = {"three-rules-knowledge": 4, "any-path-first": 3, "adjustment-exists": 2}


@pytest.fixture(scope="module")
def results():
    return {result.claim.name: result for result in prove_all("mpdag", up_to=4, jobs=1)}


def test_verdicts_on_four_nodes(results):
    assert {n: r.nodes for n, r in results.items() if r.verdict != "holds"} == FALSE
    assert all(result.exit_status == 0 for result in results.values())


def test_statements_about_distributions_name_their_algebra_and_models(results):
    for name in ("identifiable", "idgraphs-distinct", "idgraphs-minimal", "id-formula"):
        assert results[name].claim.models
        assert any(lemma.methods for lemma in results[name].lemmas)


def test_the_counterexamples_in_the_notes():
    rule_4 = Graph("c -> d -> b; a -- b; a -- c; a -- d")
    assert upton.meek_closure(rule_4, rules=(1, 2, 3)) == rule_4
    assert {d.has_directed("a", "b") for d in upton.dags(rule_4)} == {True}
    kept = Graph("Y -> A; A -- V; V -- Y")
    assert upton.is_mpdag(kept) and upton.is_identified(kept, "A", "Y")
    outputs = upton.idgraphs(Graph("A -- Y"), "A", "Y")
    served = {str(g): upton.is_adjustment_set(g, "A", "Y") for g in outputs}
    assert served == {"A -> Y": True, "Y -> A": False}


def backwards(g, **rules):
    return terms.reversed_arrows(upton.forced_arrows(g, **rules))


def without_rule(number, word):
    return lambda g, rules=(1, 2, 3, 4): word(g, rules=tuple(k for k in rules if k != number))


def any_sink(g, v, left):
    return g.children(v).isdisjoint(left)


def stepwise_causal(g, p):
    """The common mistake: only consecutive nodes are looked at."""
    return upton.is_path(g, p) & ((terms.reversed_arrows(p.arrows) & g).edge_count == 0)


def only_direct_edges_offend(g, a, y):
    return g.neighbours(a).isdisjoint(y)


def no_line_at_a_treatment(g, a, y):
    return g.neighbours(a).is_empty


ANY_PATH = (terms, "is_shortest_offending", upton.is_offending)
FAULTS = {
    "sink-removal": (consistency, "is_potential_sink", any_sink),
    "pdag-extendable": (consistency, "is_extendable", upton.is_pdag),
    "meek-step": (meek, "forced_arrows", backwards),
    "meek-sound": (meek, "meek_closure", lambda g: g | backwards(g)),
    "meek-sink": (meek, "forced_arrows", without_rule(4, upton.forced_arrows)),
    "meek-complete": (meek, "meek_closure", without_rule(3, upton.meek_closure)),
    "knowledge-step": (meek, "forced_arrows", without_rule(1, upton.forced_arrows)),
    "knowledge-consistent": (meek, "meek_closure", without_rule(4, upton.meek_closure)),
    "rule-4-idle": (meek, "_protected", lambda g: upton.directed_edges(g.nodes, g.nodes)),
    "three-rules-cpdag": (meek, "meek_closure", without_rule(3, upton.meek_closure)),
    "covered-edge-exists": (equivalence, "pattern", terms.skeleton),
    "covered-edge-reversal": (equivalence, "_is_covered", lambda g, u, v: g.has_directed(u, v)),
    "pattern-shows": (equivalence, "d_separated", upton.mu_separated),
    "dag-equivalence": (equivalence, "pattern", terms.skeleton),
    "unshielded-subpath": (paths, "is_possibly_causal", stepwise_causal),
    "shortest-path-first": ANY_PATH,
    "shape-in-halves": ANY_PATH,
    "shortest-path-shape": (paths, "meek_closure", without_rule(2, upton.meek_closure)),
    "id-formula": (formulas, "is_identified", only_direct_edges_offend),
    "idgraphs-partition": (idgraphs, "meek_closure", without_rule(1, upton.meek_closure)),
    "idgraphs-identified": (idgraphs, "is_identified", only_direct_edges_offend),
    "idgraphs-distinct": ANY_PATH,
    "identifiable": (idgraphs, "is_identified", no_line_at_a_treatment),
    "idgraphs-minimal": ANY_PATH,
    "idgraphs-size": (idgraphs, "offending_edges", upton.deciding_edges),
    "distinct-formulas": ANY_PATH,
    "distinct-adjustments": ANY_PATH,
    "adjustment-exists-repaired": (adjustment, "is_identified", only_direct_edges_offend),
    "block-identity": (calculations.Block, "parents", lambda self, v: range(v)),
    "split-model": (calculations, "pattern", lambda dag: Graph()),
}


def test_each_true_claim_has_a_fault():
    assert {*FAULTS, *FALSE} == {claim.name for claim in group("mpdag")}


@pytest.mark.parametrize("name", FAULTS)
def test_a_planted_fault_is_refuted(name, monkeypatch):
    monkeypatch.setattr(*FAULTS[name])
    alone = replace(catalogue()[name], uses=(), reduction=None)
    assert prove(alone, up_to=4, jobs=1).verdict == "refuted"


def test_one_model_for_both_halves_is_needed(monkeypatch):
    def no_effect(g, path):
        return calculations.LinearModel({}, dict.fromkeys(g.nodes, Fraction(1)))

    monkeypatch.setattr(calculations, "splitting_model", no_effect)
    assert "effect in both halves" in prove("split-model", up_to=3).counterexample


@pytest.mark.parametrize("half", ["_binary_block", "_gaussian_block"])
def test_each_class_of_models_rejects_a_hidden_parent(half, monkeypatch):
    block = calculations.Block(3, range(2, 3), (0,))
    assert getattr(calculations, half)(block) is None
    monkeypatch.setattr(calculations.Block, "parents", lambda self, v: range(v))
    assert getattr(calculations, half)(block) is not None


def test_the_premises_admit_a_long_shielded_path():
    @upton.claim
    def shorter(p: upton.Path, a: upton.NodeSet, y: upton.NodeSet, g: upton.MPDAG):
        terms.assume_split(g, a, y, p)
        return paths.shields(g, p).size < 4

    found = prove(shorter, up_to=6, jobs=1)
    assert (found.verdict, found.nodes, len(found.counterexample["p"])) == ("refuted", 6, 6)


def test_a_certificate_with_two_lazy_quantifiers_and_a_path_is_valid(upton, tmp_path):
    claims = ("idgraphs-partition", "any-path-first", "meek-step")
    assert upton("prove", *claims, "--up-to", 3, "--jobs", 1, "--out", tmp_path).status == 0
    assert upton("check", tmp_path, "--json").json["valid"]
