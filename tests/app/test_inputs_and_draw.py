import io
import sys

import pytest

from upton import Graph, read_graph


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_graph_is_text_a_file_or_standard_input(upton, tmp_path, monkeypatch):
    (tmp_path / "a--b").write_text("c -> d")
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"dag { e -> f }")))
    assert upton("convert", "a--c").out == "a -- c\n"
    assert upton("convert", "a--b").out == "c -> d\n"
    assert upton("convert", "-").out == "e -> f\n"
    assert upton("convert", "a -> b;" * 1000).out == "a -> b\n"


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("missing", "missing: No such file"),
        ("run--2.txt", "run--2.txt: No such file"),
        ("runs/a--b", "No such file"),
        (";", "no nodes"),
        ("", "no nodes"),
        ("a o-o b", "Circle"),
        (".", "directory"),
    ],
)
def test_bad_graph_arguments(upton, source, message):
    outcome = upton("convert", source)
    assert (outcome.status, outcome.out) == (2, "")
    assert message in outcome.err


def test_convert(upton):
    assert upton("convert", "a -> b -- c", "--out", "g.csv", "--to-matrix", "pcalg").status == 0
    assert read_graph("g.csv", matrix="pcalg") == Graph("a -> b -- c")
    assert "--to-matrix" in upton("convert", "a -> b", "--out", "g.csv").err
    assert upton("convert", "dag { x [exposure] }", "--json").json["exposures"] == ["x"]


def test_draw(upton, tmp_path):
    pytest.importorskip("pygraphviz")
    assert upton("draw", "a -> b").out.startswith("<svg")
    assert upton("draw", "dag { u [latent] z [adjusted] u -> z }", "--out", "g.tex").status == 0
    assert [word in (tmp_path / "g.tex").read_text() for word in ("dashed]", "shaded]")] == [1, 1]
    assert len(upton("draw", "a -> b", "b -> a", "--json").json["graphs"]) == 2


def test_the_destination_is_checked_first(upton, monkeypatch):
    assert ".svg" in upton("draw", "missing", "--out", "g.jpg").err
    assert "nowhere" in upton("draw", "missing", "--out", "nowhere/g.svg").err
    monkeypatch.setitem(sys.modules, "pygraphviz", None)
    assert 'pip install ".[draw]"' in upton("draw", "missing", "--out", "g.svg").err
