import inspect
import subprocess
import sys

import pytest

from upton import prove
from upton.proofs.algebra import cases, lemmas, wright


def test_the_group_holds_and_its_certificate_checks(upton, tmp_path):
    proved = upton("prove", "algebra", "--up-to", 4, "--jobs", 1, "--out", tmp_path, "--json")
    assert {r["claim"]: (r["verdict"], r["rests_on"]) for r in proved.json["results"]} == {
        "wright-rule": ("holds", ["sympy", "enumeration of DAGs"]),
        "gaussian-mean": ("holds", ["sympy"]),
        "unshielded-case": ("holds", ["sympy", "z3"]),
        "shielded-case": ("holds", ["sympy", "z3"]),
    }
    assert upton("check", tmp_path).status == 0


@pytest.mark.parametrize("name", ["gaussian-mean", "unshielded-case", "shielded-case"])
def test_the_proof_of_theorem_3_holds_up_to_8_nodes(name):
    result = prove(name, up_to=8, jobs=1)
    assert (result.verdict, result.nodes) == ("holds", 8)


@pytest.mark.parametrize(
    ("module", "name", "right", "wrong", "nodes"),
    [
        (lemmas, "wright_rule", "covariance[u][v], by_paths", "covariance[u][v], -by_paths", 2),
        (lemmas, "gaussian_mean", "(x[u] - mu[u])", "(x[u] + mu[u])", 2),
        (lemmas, "gaussian_mean", "for u in x), sigma[v][w]", "for u in x), -sigma[v][w]", 2),
        (lemmas, "gaussian_mean", "(a - b * c)", "(a + b * c)", 3),
        (lemmas, "gaussian_mean", "(1 - c**2)", "(1 + c**2)", 3),
        (cases, "unshielded_case", "(model, edges, along)", "(model, edges, -along)", 2),
        (cases, "unshielded_case", "top).edges, 0)", "top).edges, along)", 2),
        (cases, "unshielded_case", '"a < 1": 1 - a', '"a < 1": a - 1', 2),
        (cases, "shielded_case", "c * a_1 + others", "c * a_1 - others", 3),
        (cases, "shielded_case", "a_1 + c * others", "a_1 - c * others", 3),
        (cases, "shielded_case", "a_1 * (1 - c**2)", "a_1 * (1 + c**2)", 3),
        (cases, "shielded_case", '"b > ac": b - a * c', '"b > ac": a * c - b', 3),
        (cases, "shielded_case", "for top in range(r)", "for top in range(len(path) - 1)", 4),
        (
            cases,
            "shielded_case",
            "fromkeys(edges, COEFFICIENT)",
            "fromkeys(edges, 2 * COEFFICIENT)",
            3,
        ),
    ],
)
def test_a_planted_error_is_caught(module, name, right, wrong, nodes):
    source, scope = inspect.getsource(module), {"__name__": "planted"}
    assert source.count(right) == 1
    exec(source.replace(right, wrong), scope)
    result = prove(scope[name], up_to=4, jobs=1)
    assert (result.verdict, result.nodes) == ("refuted", nodes)
    assert f"refuted on {nodes} nodes" in str(result)


def test_wrights_rule_fails_without_the_paths_through_a_common_cause(monkeypatch):
    treks = wright._treks
    monkeypatch.setattr(wright, "_treks", lambda *x: (t for t in treks(*x) if t[1] == 0))
    result = prove("wright-rule", up_to=4, jobs=1)
    assert (result.verdict, result.nodes) == ("refuted", 3)


def test_listing_imports_neither_sympy_nor_z3():
    script = (
        "import sys; from upton.cli.main import run; run(['list']);"
        "assert not {'sympy', 'z3'} & set(sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.returncode, "shielded-case" in done.stdout) == (0, True)
