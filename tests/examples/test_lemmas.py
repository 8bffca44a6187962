from pathlib import Path
from random import Random

import networkx
import pytest

from support.pdags import random_dag
from upton import Graph, LimitError, moral_graph, prove_all, to_networkx

LEMMAS = Path(__file__).parents[2] / "examples" / "lemmas.py"


def test_the_lemmas_hold():
    results = prove_all(LEMMAS, up_to=4, jobs=1)
    assert [result.verdict for result in results] == ["holds"] * 4


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        (", z.isdisjoint(g.descendants(x))", ""),
        ("moral_graph(ancestral)", "moral_graph(g)"),
        ("moral_graph(ancestral)", "ancestral"),
        ("g.parents(v) == g.parents(u) | u", "g.parents(v) >= g.parents(u)"),
        ("assume(d_separated(done, y, z, x | w))", "assume(d_separated(done, y, z, x))"),
    ],
)
def test_a_misstated_lemma_is_refuted(tmp_path, right, wrong):
    path = tmp_path / "misstated.py"
    path.write_text(LEMMAS.read_text("utf-8").replace(right, wrong), "utf-8")
    assert [result.verdict for result in prove_all(path, up_to=3)].count("refuted") == 1


def test_the_moral_graph_of_a_dag_is_that_of_networkx():
    for seed in range(30):
        g = random_dag(Random(seed), 9)
        expected = networkx.moral_graph(to_networkx(g))
        assert moral_graph(g) == Graph(nodes=g.nodes, undirected=expected.edges)


def test_a_huge_moral_graph_is_refused():
    with pytest.raises(LimitError, match="moral graph"):
        moral_graph(Graph(directed=[(v, "child") for v in range(5000)]))
