"""`separated`, `project`, `simulate` and `discover`."""

import numpy as np
import pytest

from upton import Graph, read_paths

CYCLE = "a -> b; b -> c; c -> d; d -> b"
MARKED = "dag { x [exposure]; y [outcome]; u [latent]; m [adjusted]; x <- u -> m -> y }"


def test_separated_answers_with_a_walk(upton):
    question = ("separated", CYCLE, "--from", "a", "--to", "c", "--given", "b,d", "--json")
    assert upton(*question, "--separation", "d").json["walk"] is None
    outcome = upton(*question)
    assert outcome.status == 0
    assert (outcome.json["separation"], outcome.json["separated"]) == ("sigma", False)
    assert outcome.json["walk"]["nodes"] == ["a", "b", "c"]


def test_dagittys_marks_are_the_defaults(upton):
    assert upton("separated", MARKED).out == "d-separated given {m}\n"
    assert upton("separated", MARKED, "--given", "").out.endswith("{}: x <- u -> m -> y\n")
    found = upton("separated", MARKED, "--find", "--from", "y", "--to", "x", "--json")
    assert found.json["given"] == ["m"]
    assert upton("separated", MARKED, "--find", "--to", "m").out.startswith("No set d-separates")
    assert Graph(upton("project", MARKED).out) == Graph("x <-> m -> y; x <-> x; m <-> m")


def test_project_prints_json(upton):
    graph = upton("project", "a -> u -> b", "--latent", "u", "--json").json["graph"]
    assert (graph["directed"], graph["bidirected"]) == ([["a", "b"]], [["b", "b"]])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("separated", CYCLE, "--from", "a"), "--to"),
        (("separated", CYCLE, "--from", "a", "--to", "x"), "--to: The graph has no node 'x'"),
        (("separated", CYCLE, "--from", "a,b", "--to", "c", "--find"), "one node"),
        (("separated", MARKED, "--from", "u", "--find"), "'u' of the pair is latent"),
        (("separated", "a -- b", "--from", "a", "--to", "b", "--separation", "sigma"), "a -- b"),
        (("project", "a -> b", "--latent", "a,b"), "Every node is latent"),
        (("simulate", "a <-> b"), "a <-> b"),
        (("simulate", "time -> b"), "rename the node"),
        (("discover", "missing.csv"), "missing.csv"),
    ],
)
def test_bad_input_exits_with_2(upton, arguments, message):
    outcome = upton(*arguments)
    assert (outcome.status, outcome.out) == (2, "")
    assert message in outcome.err


def test_simulated_paths_are_discovered(upton, tmp_path):
    file, array = tmp_path / "paths.csv", tmp_path / "paths.npy"
    made = upton("simulate", "a -> b -> c", "--steps", 20, "--seed", 1, "--out", file, "--json")
    assert np.argwhere(made.json["sde"]["drift"]).tolist() == [[1, 0], [2, 1]]
    found = upton("discover", file, "--json").json
    assert found["graph"]["directed"] == [["a", "b"], ["b", "c"]]
    [indirect] = [e for e in found["evidence"] if e["edge"] == ["a", "c"]]
    assert indirect["status"] == "absent" and "b" in indirect["given"]
    np.save(array, read_paths(file).values.reshape(400, 21, 3))
    assert upton("discover", array, "--names", "a,b,c").out == upton("discover", file).out


def test_simulate_leaves_out_latent_nodes(upton):
    lines = upton("simulate", MARKED, "--paths", 2, "--steps", 1).out.splitlines()
    assert (lines[0], len(lines)) == ("path,time,x,y,m", 5)


@pytest.mark.parametrize("graph", [CYCLE, "a -- b -- c"])
def test_an_open_walk_stands_out_in_the_picture(upton, tmp_path, graph):
    def picture(*options):
        file = tmp_path / "picture.svg"
        assert upton(*options, "--draw", file).status == 0
        return file.read_text("utf-8")

    drawn = picture("separated", graph, "--from", "a", "--to", "c")
    walk = graph.replace("; c -> d; d -> b", "")
    assert drawn == picture("draw", graph, "--mark", "a,c", "--highlight", walk)
    assert drawn != picture("draw", graph, "--mark", "a,c")


def test_a_projection_and_a_discovery_are_drawn(upton, tmp_path):
    paths, picture = tmp_path / "paths.csv", tmp_path / "picture.svg"
    upton("simulate", "a -> b", "--steps", 10, "--seed", 1, "--out", paths)
    for command in (("project", MARKED), ("discover", paths)):
        assert upton(*command, "--draw", picture).status == 0
        assert "<svg" in picture.read_text("utf-8")
        picture.unlink()
