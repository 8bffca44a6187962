import pytest

from upton import (
    DAG,
    DG,
    DMG,
    Graph,
    InputError,
    KnownFalse,
    Node,
    NodeSet,
    Published,
    Reduction,
    assume,
    claim,
    d_separated,
    hunt,
    prove,
    prove_all,
    sigma_separated,
)
from upton.core.mpdag import rules
from upton.encodings.graphs import pdags, separation, structures, via_mu
from upton.solver.engines import sat, trace

FIRST_CLAIMS = {
    "pdag-extendable": ("holds", 3),
    "knowledge-consistent": ("holds", 3),
    "meek-sound": ("holds", 3),
    "meek-complete": ("holds", 3),
    "three-rules-knowledge": ("refuted", 4),
    "left-weak-union": ("refuted", 2),
    "dg-greatest": ("holds", 3),
    "sigma-greatest": ("refuted", 3),
    "mu-greatest": ("holds", 3),
    "dmg-greatest": ("holds", 3),
}


@pytest.mark.parametrize("name", FIRST_CLAIMS)
def test_engines_agree_with_and_without_symmetry_breaking(name):
    verdict, nodes = FIRST_CLAIMS[name]
    results = [
        prove(name, up_to=nodes, engine=engine, symmetry=symmetry)
        for engine in ("sat", "smt")
        for symmetry in (True, False)
    ]
    assert {(result.verdict, result.nodes) for result in results} == {(verdict, nodes)}
    assert len({result.example and result.example.edges for result in results}) == 1


def test_the_conjecture_holds_on_four_nodes_with_and_without_its_reduction():
    reduced, plain = prove("dmg-greatest"), prove("dmg-greatest", reductions=False)
    assert (reduced.verdict, reduced.nodes, plain.verdict, plain.nodes) == ("holds", 4, "holds", 4)
    assert "dmg-greatest-step" in reduced.as_json()["lemmas"]
    assert "dmg-greatest-step" not in plain.as_json()["lemmas"]


def test_the_reduced_conjecture_can_fail(monkeypatch):
    """Under σ-separation it is false, and the reduced claim must not hide that."""
    from upton.proofs.esep import conjecture

    monkeypatch.setattr(conjecture, "e_separated", sigma_separated)
    agree = conjecture.same_separations
    monkeypatch.setattr(
        conjecture, "same_separations", lambda g, h, near: agree(g, h, separation="sigma")
    )
    assert prove(conjecture.dmg_greatest_step, up_to=3).verdict == "refuted"


@claim
def conditioning_keeps_separation(g: DAG, a: Node, b: Node, c: NodeSet):
    assume(d_separated(g, a, b, ()), c.isdisjoint(a | b))
    return d_separated(g, a, b, c)


def test_a_counterexample_has_the_fewest_nodes_then_edges_and_its_reason():
    result = prove(conditioning_keeps_separation, up_to=6)
    g, a, b, [c] = result.counterexample.values()
    assert g == Graph(directed=[(a, c), (b, c)])
    assert result.smallest
    assert f"the walk {a} -> {c} <- {b} is open" in str(result)
    [panel] = result.example.panels()
    assert (panel.shaded, panel.highlighted) == ({c}, g)


@pytest.mark.parametrize("rule", [1, 2, 3, 4])
def test_a_rule_dropped_from_both_statements_refutes_completeness(monkeypatch, rule):
    monkeypatch.setitem(pdags.RULES, rule, lambda *arguments: [])
    monkeypatch.setitem(rules.RULES, rule, lambda *arguments: [])
    assert prove("meek-complete").verdict == "refuted"


def test_a_rule_dropped_from_the_definition_alone_is_a_disagreement(monkeypatch):
    monkeypatch.setitem(pdags.RULES, 4, lambda *arguments: [])
    result = prove("meek-complete")
    assert (result.verdict, result.nodes) == ("undecided", 3)
    assert "disagree" in result.why


def test_a_flipped_collider_condition_is_caught_by_replay(monkeypatch):
    def flipped(g, given):
        return structures.Nodes(tuple(-bit for bit in right(g, given).member))

    right = separation.open_colliders
    monkeypatch.setattr(separation, "open_colliders", flipped)
    result = prove("sigma-greatest")
    assert result.verdict == "undecided"
    assert "disagree" in result.why


def test_a_wrong_shortcut_is_caught_by_its_lemma(monkeypatch):
    monkeypatch.setattr(via_mu, "reach", lambda relation, nodes: nodes)
    assert prove("dmg-greatest").verdict == "undecided"


def test_a_rejected_proof_is_never_holds(monkeypatch):
    def all_but_the_last_step(log, count):
        steps = next(trace.steps_of(log, count)).copy()
        yield steps[: len(steps) - 1]

    monkeypatch.setattr(sat, "steps_of", all_but_the_last_step)
    result = prove("meek-sound")
    assert (result.verdict, result.exit_status) == ("undecided", 3)
    assert "rejected" in result.why


def test_a_time_out_reports_the_last_size_finished():
    result = prove("dmg-greatest", up_to=16, timeout=0.5, reductions=False)
    assert result.verdict == "undecided"
    assert result.nodes < 8
    assert "time limit" in result.why


@claim(published=Published("a paper", proved_up_to=2))
def at_most_two_nodes(s: NodeSet):
    return s.size <= 2


@claim(uses=[at_most_two_nodes])
def leans_on_a_bounded_lemma(g: DG):
    return g <= g


def test_a_lemma_is_proved_on_each_size_or_named():
    assert prove(leans_on_a_bounded_lemma, up_to=2).assumptions() == []
    assert prove(leans_on_a_bounded_lemma, up_to=4).assumptions() == [
        {"claim": "at-most-two-nodes", "from_nodes": 3, "proof": "a paper"}
    ]
    strict = prove(leans_on_a_bounded_lemma, up_to=4, prove_lemmas=True)
    assert (strict.verdict, strict.nodes) == ("undecided", 2)


def test_a_reduction_that_fails_gives_way_to_the_claim_itself():
    @claim(reduction=Reduction(at_most_two_nodes, nodes=1))
    def at_most_two_arrows_in(g: DG, v: Node):
        return g.parents(v).size <= 2

    result = prove(at_most_two_arrows_in)
    assert (result.verdict, result.nodes, result.example.edges) == ("refuted", 3, 3)


def test_two_claims_cannot_share_a_name():
    @claim
    def meek_sound(g: DAG):
        return g != g

    with pytest.raises(InputError, match="Two different claims"):
        prove_all("meek-sound", meek_sound)


@pytest.mark.parametrize(
    ("recorded", "up_to", "status"), [(3, 4, 0), (3, 2, 0), (2, 2, 1), (4, 4, 1)]
)
def test_a_record_of_falsity_is_only_compared(recorded, up_to, status):
    marked = claim(known_false=KnownFalse(recorded))(at_most_two_nodes.function)
    result = prove(marked, up_to=up_to)
    assert result.verdict == ("refuted" if up_to > 2 else "holds")
    assert result.exit_status == status


def test_explain_names_the_premises_that_can_go():
    @claim
    def parents_are_ancestors(g: DG, u: Node, v: Node, s: NodeSet):
        assume(u <= s, g.has_directed(u, v))
        assume(u <= g.parents(v))
        return u <= g.ancestors(v)

    result = prove(parents_are_ancestors, explain=True)
    assert result.unneeded_premises == ["u <= s", "g.has_directed(u, v)"]


@pytest.mark.parametrize("symmetry", [True, False])
def test_all_lists_each_counterexample_once_up_to_relabelling(symmetry):
    @claim
    def dags_are_tiny(g: DAG):
        return g.nodes.size < 4

    result = prove(dags_are_tiny, all=True, symmetry=symmetry)
    edges = [example.edges for example in result.all_counterexamples]
    assert (len(edges), result.all_listed) == (31, True)  # The unlabelled DAGs on four nodes.
    assert edges == sorted(edges)
    assert not prove(dags_are_tiny, all=True, limit=30).all_listed


def test_a_hunt_on_eight_nodes_shrinks_to_the_papers_example():
    result = hunt("sigma-greatest", nodes=8, seed=0)
    assert (result.verdict, result.nodes, result.example.edges) == ("refuted", 3, 4)
    assert result.tried.attempts > 0


def test_a_hunt_never_says_holds():
    @claim
    def reflexive(g: DMG):
        return g <= g

    result = hunt(reflexive, nodes=2, timeout=1)
    assert (result.verdict, result.exit_status) == ("undecided", 3)
