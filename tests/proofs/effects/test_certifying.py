from dataclasses import replace
from itertools import combinations, pairwise

import pytest
from hypothesis import given, settings

from support.effects import g_formula, random_covariance, random_query, same
from support.pdags import brute_dags, random_pdag, rngs
from support.sachs import CPDAG
from upton import Graph, LimitError, NotCertified, certify_effects, check, idgraphs
from upton.core.mpdag.closure import meek_closure
from upton.core.mpdag.draft import Draft
from upton.core.mpdag.effects import possible_effects
from upton.core.mpdag.query import Query
from upton.proofs.effects import formulas
from upton.proofs.effects.certifying import certify_list
from upton.solver.runs.runner import Runner

EXAMPLE = "A -> Y; A -- V1; V1 -- Y; A -- V2; V1 -- V2"


@settings(max_examples=150)
@given(rngs)
def test_every_answer_of_idgraphs_is_certified(rng):
    size = rng.randint(2, 7)
    g = random_pdag(rng, size)
    g = meek_closure(g) if rng.random() < 0.7 else g
    query = random_query(rng, size)
    assert list(certify_effects(g, *query).outputs()) == list(idgraphs(g, *query))


@settings(max_examples=200)
@given(rngs)
def test_the_formulas_agree_with_brute_force_on_any_outputs(rng):
    """On the whole graph they are exact. On the treatments' buckets they must be sound."""
    g = meek_closure(random_pdag(rng, 5))
    treatments, outcomes = random_query(rng, 5)
    draft, query, dags = (
        Draft(g),
        Query.of(g, treatments, outcomes),
        sorted(map(sorted, brute_dags(g))),
    )
    part = set().union(*map(draft.bucket, treatments)) if rng.random() < 0.5 else set(g.nodes)
    outputs = [
        {(u, v) for u, v in dag if u in part and g.has_undirected(u, v) and rng.random() < 0.5}
        for dag in rng.choices(dags, k=rng.randint(1, 4))
    ]

    def solvable(question, outputs):
        return Runner().solve("question", question(draft, query, part, outputs)) is not None

    covered = all(any(arrows <= set(dag) for arrows in outputs) for dag in dags)
    assert solvable(formulas.left_out, outputs) != covered
    members = [dag for dag in dags if outputs[0] <= set(dag)]
    closed = set.intersection(*map(set, members)) - set(g.directed)
    covariance = random_covariance(rng, 5, dags[0])
    effects = [g_formula(covariance, dag, treatments, outcomes) for dag in members]
    identified = all(same(effects[0], effect) for effect in effects)
    assert solvable(formulas.line_matters, [closed]) != identified
    assert identified or solvable(formulas.line_matters, outputs)


@pytest.mark.parametrize(
    ("options", "count"),
    [
        (["--treatment", "plc"], 6),
        (["--treatment", "plc,pip2"], 7),
        (["--treatment", "pip3,pip2,raf"], 23),
        (["--treatment", "pip3,pip2,raf", "--require", "pip3 -> plc"], 8),
    ],
)
def test_sachs(upton, tmp_path, options, count):
    done = upton("effects", CPDAG, "--outcome", "akt", *options, "--out", tmp_path, "--json")
    assert len(done.json["effects"]) == len(done.json["certificate"]["outputs"]) == count
    checked = upton("check", tmp_path, "--json")
    assert (checked.status, checked.json["results"]) == (0, [done.json["certificate"]])


def test_the_formulas_do_not_grow_with_the_rest_of_the_graph(tmp_path):
    for size in (10, 2000):
        far = Graph(directed=[("Y", 0), *pairwise(range(size))], undirected=[("p", "q")])
        certify_effects(Graph(EXAMPLE) | far, "A", "Y", out=tmp_path / str(size))
        assert check(tmp_path / str(size))
    small, large = (
        [f.read_bytes() for f in sorted(tmp_path.glob(f"{n}/*/*.cnf"))] for n in (10, 2000)
    )
    assert small == large != []


def test_a_class_too_large_to_list():
    clique = Graph(directed=[(1, 0)], undirected=list(combinations(range(25), 2))[1:])
    assert len(certify_effects(clique, 0, 1, timeout=60).arrows) == 1


def test_a_fault_in_idgraphs_is_not_certified():
    g = Graph(EXAMPLE)
    first, second, third = possible_effects(g, "A", "Y")
    merged = replace(second, graph=Graph("A -> Y; A -> V1; V1 -- Y; A -- V2; V1 -- V2"))
    halves = [replace(first, graph=half) for half in idgraphs(first.graph, "A", "Y", method=2)]
    for effects, reason in [
        ([first, second], "in no output"),
        ([first, second, third, third], "no opposite arrows"),
        ([first, merged], "not be identified"),
        ([*halves, second, third], "no model tells outputs 1 and 2 apart"),
        ([replace(first, graph=first.graph | Graph("V2 -> Y")), second, third], "not a line"),
        ([replace(first, graph=first.graph | Graph("V2 -- Y")), second, third], "is not the graph"),
    ]:
        with pytest.raises(NotCertified, match=reason):
            certify_list(g, effects)


def test_limits(upton, tmp_path, monkeypatch):
    ask = ("effects", EXAMPLE, "--treatment", "A", "--outcome", "Y")
    cut = upton(*ask, "--limit", 2, "--out", tmp_path / "cut")
    assert (cut.status, "Certified" in cut.out, (tmp_path / "cut").exists()) == (2, False, False)
    late = upton(*ask, "--certify", "--timeout", 1e-9)
    assert (late.status, late.out, "time limit" in late.err) == (3, "", True)
    assert (
        upton(*ask, "--timeout", 5).status == upton(*ask, "--certify", "--timeout", 0).status == 2
    )
    monkeypatch.setattr(formulas, "MOST_TRIPLES", 1)
    with pytest.raises(LimitError, match="triples"):
        certify_effects(EXAMPLE, "A", "Y")


def test_a_folder_takes_the_same_question_again_and_no_other(upton, tmp_path):
    ask = ("effects", EXAMPLE, "--outcome", "Y", "--out", tmp_path, "--treatment")
    assert [upton(*ask, a).status for a in ("A", "A", "V2")] == [0, 0, 2]
    assert check(tmp_path).results[0].treatments == ("A",)


def test_nodes_of_any_type(tmp_path):
    certify_effects(Graph(undirected=[((0, 1), 2), (2, "é")]), [(0, 1)], "é", out=tmp_path)
    assert check(tmp_path).results[0].graph.nodes == ("(0, 1)", 2, "é")


def test_a_formula_too_hard_for_the_first_try_goes_to_a_worker(tmp_path, monkeypatch):
    monkeypatch.setattr("upton.solver.runs.runner.WHOLE_CONFLICTS", -1)
    certify_effects(EXAMPLE, "A", "Y", out=tmp_path)
    assert (tmp_path / "cover" / "plan.json").exists() and check(tmp_path)
