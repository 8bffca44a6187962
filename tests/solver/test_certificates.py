import json
import shutil
import subprocess
import sys

import numpy as np
import pytest

from upton import DAG, DG, Node, NodeSet, assume, check, claim, for_all, implies, prove, prove_all
from upton.core.kernel import forced
from upton.solver.certificates.lrat import ProofRejected, check_proof
from upton.solver.runs import runner

FORMULA = np.array([1, 2, 0, 1, -2, 0, -1, 2, 0, -1, -2, 0])


@pytest.fixture(params=[False, True], ids=["interpreted", "compiled"])
def either_form(request):
    with forced(compiled=request.param):
        yield


def checked(text):
    check_proof(FORMULA, [np.array(line.split(), np.int64) for line in text.split(";")])
    return True


def test_the_checker_accepts_a_proof(either_form):
    assert checked("5 1 0 1 2 0; 6 0 5 3 4 0")


@pytest.mark.parametrize(
    "proof",
    [
        "5 1 0 1 2 0",
        "5 1 0 1 2 0; 6 0 5 3 4",
        "5 1 0 1 0; 6 0 5 3 4 0",
        "5 0 1 2 3 4 0",
        "5 0 5 0",
        "5 0 0",
        "5 1 0 1 -2 0; 6 0 5 3 4 0",
        "5 1 0 1 9 0; 6 0 5 3 4 0",
        "5 9 0 1 2 0",
        "4 1 0 1 2 0; 5 0 4 3 4 0",
    ],
)
def test_the_checker_rejects_a_faulty_one(either_form, proof):
    with pytest.raises(ProofRejected):
        checked(proof)


@claim
def closed_sets(g: DG, s: NodeSet, v: Node):
    assume(for_all(NodeSet, lambda t: implies(t <= s, g.parents(t) <= s)), v <= s)
    return g.ancestors(v) <= s


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("certificate")
    prove_all(closed_sets, "sigma-greatest", up_to=3, cases=2, out=folder)
    return folder


@pytest.fixture
def folder(original, tmp_path):
    return shutil.copytree(original, tmp_path / "copy")


def test_a_certificate_checks_wherever_it_is_moved(folder):
    outcome = check(folder, claims=closed_sets)
    assert outcome.valid
    assert [(r.verdict, r.nodes) for r in outcome.results] == [("holds", 3), ("refuted", 3)]


def test_a_truncated_proof_does_not_check(folder):
    path = folder / "closed-sets/3/case-1.lrat"
    path.write_text("".join(path.read_text().splitlines(keepends=True)[:-1]))
    outcome = check(folder, claims=closed_sets)
    assert (outcome.proofs_check, outcome.valid) == (False, False)


def test_a_true_proof_of_another_formula_is_not_valid(folder):
    for suffix in (".cnf", ".lrat"):
        shutil.copy(
            folder / f"closed-sets/2/cover{suffix}", folder / f"closed-sets/3/case-1{suffix}"
        )
    outcome = check(folder, claims=closed_sets)
    assert (outcome.proofs_check, outcome.valid) == (True, False)


def test_a_certificate_for_another_claim_is_not_valid(folder):
    def closed_sets(g: DG, s: NodeSet, v: Node):
        assume(v <= s)
        return g.ancestors(v) <= s

    outcome = check(folder, claims=claim(closed_sets))
    assert (outcome.proofs_check, outcome.valid) == (True, False)
    assert "--claims" in check(folder).reason


def without_the_last_case(manifest):
    manifest["proofs"]["closed-sets/3"]["cases"].pop()


def without_a_case_or_the_cover(manifest):
    without_the_last_case(manifest)
    manifest["proofs"]["closed-sets/3"]["cover"] = None


@pytest.mark.parametrize(
    "tamper",
    [
        without_the_last_case,
        without_a_case_or_the_cover,
        lambda manifest: manifest["proofs"].pop("closed-sets/2"),
        lambda manifest: manifest["results"][0].update(nodes=4),
        lambda manifest: manifest["results"][0].update(verdict="vacuous"),
        lambda manifest: manifest["results"][0]["witness"]["values"].update(s=[]),
        lambda manifest: manifest["results"][1].update(verdict="holds"),
        lambda manifest: manifest["results"][1]["counterexample"].update(c=[]),
        lambda manifest: manifest["results"][1]["counterexample"]["g"].update(
            bidirected=[["v1", "v1"]]
        ),
        lambda manifest: manifest.update(results=[]),
        lambda manifest: manifest.update(format=2),
    ],
)
def test_a_manifest_that_says_too_much_is_not_valid(folder, tamper):
    manifest = json.loads((folder / "manifest.json").read_text())
    tamper(manifest)
    (folder / "manifest.json").write_text(json.dumps(manifest))
    assert not check(folder, claims=closed_sets).valid


def test_a_counterexample_in_a_missing_case_is_still_found(monkeypatch):
    # One case, with every input false: the graphs have no edges, and nothing is refuted in it.
    monkeypatch.setattr(runner, "split", lambda formula, *_: [tuple(-n for n in formula.inputs)])
    assert prove("sigma-greatest", cases=2).verdict == "refuted"


def test_a_vacuous_verdict_has_a_certificate_too(tmp_path):
    @claim
    def loops_in_dags(g: DAG, v: Node):
        assume(g.has_directed(v, v))
        return v != v

    assert prove(loops_in_dags, out=tmp_path).verdict == "vacuous"
    assert check(tmp_path, claims=loops_in_dags).results[0].verdict == "vacuous"


def test_checking_imports_no_solver(tmp_path):
    prove_all("meek-sound", "sigma-greatest", up_to=3, out=tmp_path)
    script = (
        "import sys, upton; assert upton.check(sys.argv[1]).valid; "
        "print({'pysat', 'pysolvers', 'z3'} & set(sys.modules))"
    )
    printed = subprocess.check_output([sys.executable, "-c", script, tmp_path], text=True)
    assert printed.strip() == "set()"
