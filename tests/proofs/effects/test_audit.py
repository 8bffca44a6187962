"""Tampering. Unless a test says otherwise the checksum is renewed, so only the argument objects."""

import json
import shutil
import subprocess
import sys

import pytest

from upton import certify_effects, check
from upton.proofs.effects.evidence import digest

GRAPH = "A -> Y; A -- V1; V1 -- Y; A -- V2; V1 -- V2; Y -> z; p -- q; q -- r"


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("certificate")
    certify_effects(GRAPH, "A", "Y", out=folder)
    return folder


@pytest.fixture
def folder(original, tmp_path):
    return shutil.copytree(original, tmp_path / "copy")


def edited(folder, edit, *, renew=True):
    manifest = json.loads((folder / "manifest.json").read_text())
    edit(manifest["evidence"])
    if renew:
        manifest["sha256"] = digest(manifest["evidence"])
    (folder / "manifest.json").write_text(json.dumps(manifest))
    return check(folder)


def put(*place, value):
    def edit(entry):
        for key in place[:-1]:
            entry = entry[key]
        entry[place[-1]] = value

    return edit


def merge(e):
    last = e["outputs"].pop()
    e["outputs"][-1]["arrows"] = [a for a in e["outputs"][-1]["arrows"] if a in last["arrows"]]


def make_collider(e):
    e["order"].remove("q")
    e["order"].append("q")


def move_child_first(e):
    e["order"].remove("z")
    e["order"].insert(0, "z")


def unrelated_model(e):
    model = e["models"][0]
    model["coefficients"] = [["V2", "Y", "1"]]
    model["error_variances"] = [["V2", "1"], ["Y", "1"]]


REBUILT = "is not the formula that the statement gives"
EDITS = {
    "output dropped": (lambda e: e["outputs"].pop(), REBUILT),
    "all dropped": (lambda e: e["outputs"].clear(), "no output"),
    "output doubled": (lambda e: e["outputs"].append(e["outputs"][0]), "no opposite arrows"),
    "outputs merged": (merge, REBUILT),
    "arrow turned": (lambda e: e["outputs"][0]["arrows"][0].reverse(), "gives no DAG"),
    "arrow invented": (lambda e: e["outputs"][0]["arrows"].append(["V2", "Y"]), "not a line"),
    "arrow far away": (lambda e: e["outputs"][0]["arrows"].append(["p", "q"]), "not a line"),
    "order turned": (lambda e: e["outputs"][0]["order"].reverse(), "gives no DAG"),
    "order with a stranger": (put("outputs", 0, "order", 0, value="z"), "each node of the part"),
    "order short": (lambda e: e["order"].pop(), "each node once"),
    "collider far away": (make_collider, "gives no DAG"),
    "child first": (move_child_first, "gives no DAG"),
    "model dropped": (lambda e: e["models"].pop(), "no model tells outputs 2 and 3"),
    "models swapped": (lambda e: e["models"].reverse(), "still undivided"),
    "coefficient 0": (put("models", 0, "coefficients", 0, 2, value="0"), "effects that are stated"),
    "coefficient 2": (put("models", 0, "coefficients", 0, 2, value="2"), "effects that are stated"),
    "rounded": (put("models", 0, "coefficients", 0, 2, value="1e9"), "not a fraction"),
    "variance": (put("models", 0, "error_variances", 0, 1, value="-1"), "not positive"),
    "inconsistent": (unrelated_model, "not consistent"),
    "treatment": (put("treatments", value=["V2"]), REBUILT),
    "treatment far away": (put("treatments", value=["A", "p"]), "leads out of the part"),
    "outcome": (put("outcomes", value=["V2"]), REBUILT),
    "line added": (lambda e: e["graph"]["undirected"].append(["V2", "Y"]), REBUILT),
    "line outward": (lambda e: e["graph"]["undirected"].append(["V2", "p"]), "leads out"),
    "cycle": (lambda e: e["graph"]["directed"].append(["z", "A"]), "directed cycle"),
    "two edges": (
        lambda e: e["graph"]["directed"].append(["p", "q"]),
        "directed and an undirected",
    ),
    "confounding": (lambda e: e["graph"]["bidirected"].append(["A", "Y"]), "bidirected"),
    "no models": (lambda e: e.pop("models"), "does not fit"),
}


@pytest.mark.parametrize("name", EDITS)
def test_tampering_is_rejected(folder, name):
    edit, reason = EDITS[name]
    outcome = edited(folder, edit)
    assert (outcome.proofs_check, outcome.valid) == (True, False)
    assert reason in outcome.reason


def test_an_edit_that_leaves_the_statement_true_shows_in_the_checksum(folder):
    assert edited(folder, lambda e: None, renew=False)
    assert (
        "were changed"
        in edited(folder, lambda e: e["graph"]["undirected"].pop(), renew=False).reason
    )
    assert edited(folder, lambda e: None)


def test_proofs_cannot_be_swapped_or_cut(upton, folder):
    for suffix in ("cnf", "lrat"):
        shutil.copy(folder / f"cover/case-1.{suffix}", folder / "identified")
    assert REBUILT in check(folder).reason
    (folder / "cover/case-1.lrat").write_text("")
    done = upton("check", folder, "--json")
    assert (done.status, done.json["proofs_check"]) == (1, False)


def test_checking_uses_no_solver_and_no_step_of_idgraphs(original):
    script = """
import sys, upton
from upton.core.mpdag import effects, identification, rules
rules.RULES.clear()
effects.PathSearch = identification.PathSearch = None
assert upton.check(sys.argv[1])
assert not {"pysat", "pysolvers", "z3", "sympy"} & set(sys.modules)
"""
    done = subprocess.run([sys.executable, "-c", script, original], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
