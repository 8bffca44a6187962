import subprocess
import sys

import pytest

TRIANGLE = "a -- m -- y -- a"
QUESTION = ("--treatment", "a", "--outcome", "y")


def test_cpdag(upton):
    graph = upton("cpdag", "a -> b -> c <- d", "--json").json["graph"]
    assert (graph["directed"], graph["undirected"]) == ([["b", "c"], ["d", "c"]], [["a", "b"]])


@pytest.mark.parametrize(
    "knowledge", [("--require", "a -> b"), ("--forbid", "b -> a"), ("--tiers", "a; b")]
)
def test_orient(upton, knowledge):
    assert upton("orient", "a -- b -- c", *knowledge).out == "a -> b; b -> c\n"


def test_knowledge_file(upton, tmp_path):
    path = tmp_path / "knowledge.txt"
    path.write_text("/knowledge\naddtemporal\n1 a\n2 b\n")
    assert upton("orient", "a -- b -- c", "--knowledge", path).out == "a -> b; b -> c\n"
    assert upton("orient", "a -- b -- c", "--knowledge", path, "--tiers", "b; c").status == 2


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (("cpdag", "a -- b"), 2, "a -- b is undirected"),
        (("cpdag", "a -> b -> a"), 1, "directed cycle"),
        (("orient", "a <-> b"), 2, "bidirected"),
        (("orient", "a -- b -- c", "--require", "a -> b, c -> b"), 1, "a -> b; require c -> b"),
        (("effects", "a -- b -- y -- c -- a", *QUESTION), 1, "chordless"),
        (("effects", TRIANGLE, "--treatment", "a"), 2, "--outcome"),
        (("effects", TRIANGLE, "--treatment", "a,y", "--outcome", "y"), 2, "both"),
        (("effects", TRIANGLE, *QUESTION, "--rows", 5), 2, "--covariance"),
        (("effects", "dag { u [latent]; a <- u -> y }", *QUESTION), 2, "u as latent"),
    ],
)
def test_errors(upton, arguments, status, message):
    outcome = upton(*arguments)
    assert (outcome.status, outcome.out) == (status, "") and message in outcome.err


def test_effects(upton):
    result = upton("effects", TRIANGLE, *QUESTION, "--json").json
    assert result["complete"]
    assert [(e["formula"], e["adjustment"]) for e in result["effects"]] == [
        ("f(y | do(a)) = f(y)", None),
        ("f(y | do(a)) = ∫ f(y | a, m) f(m) d(m)", ["m"]),
        ("f(y | do(a)) = f(y | a)", []),
    ]


def test_effects_close_the_graph_and_read_dagittys_marks(upton):
    text = "pdag { a [exposure]; y [outcome]; z -> a; a -- y }"
    assert "1 possible effect" in upton("effects", text).out


def test_the_limit_keeps_what_was_found(upton):
    outcome = upton("effects", TRIANGLE, *QUESTION, "--limit", 2, "--json")
    assert outcome.status == 2 and "--limit" in outcome.err
    assert len(outcome.json["effects"]) == 2 and not outcome.json["complete"]
    assert upton("effects", TRIANGLE, *QUESTION, "--limit", 3).status == 0


def test_data_and_covariance_agree(upton, tmp_path):
    (tmp_path / "data.csv").write_text("y,a\n1,0\n2,1\n6,2\n")
    (tmp_path / "covariance.csv").write_text(",a,y\na,1,2.5\ny,2.5,7\n")
    for source in (
        ("--data", tmp_path / "data.csv"),
        ("--covariance", tmp_path / "covariance.csv", "--rows", 3),
    ):
        [effect] = upton("effects", "a -> y", *QUESTION, *source, "--json").json["effects"]
        assert effect["estimate"] == {"y": {"a": pytest.approx(2.5)}}
        assert effect["standard_error"] == {"y": {"a": pytest.approx(0.75**0.5)}}


@pytest.mark.parametrize(
    ("arguments", "title"),
    [
        (("cpdag", "a -> b"), "CPDAG"),
        (("orient", "a -> b -- c"), "Oriented"),
        (("effects", TRIANGLE, *QUESTION), "If y"),
    ],
)
def test_drawing(upton, tmp_path, arguments, title):
    assert upton(*arguments, "--draw", tmp_path / "picture.svg").status == 0
    assert title in (tmp_path / "picture.svg").read_text()


def test_a_small_question_loads_nothing_heavy():
    program = (
        "import sys; from upton.cli.main import run;"
        f"run(['effects', {TRIANGLE!r}, *{QUESTION}]);"
        "print({'numba', 'networkx', 'scipy', 'pandas', 'sympy', 'z3'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program]).split()[-1] == b"set()"
