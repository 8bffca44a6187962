"""Claims that Python, or a careless reduction, could make hold though they are false."""

import pytest

from upton import DAG, ClaimError, InputError, Node, Published, Reduction, claim, prove
from upton.solver.language.errors import Disagreement
from upton.solver.language.values import SORTS, Value
from upton.solver.proving import batch

FILE = """from upton import *

def helper(u, v, option=None):
    return {helper}

@claim
def mine(g: DAG, h: PDAG, u: Node, v: Node):
    return {body}
"""


@pytest.mark.parametrize(
    ("body", "helper", "line", "fix"),
    [
        ("implies(u is v, u != v)", "0", 8, "Use =="),
        ("(u is not v) | (u != v)", "0", 8, "Use =="),
        ("u != v if g.adjacent(u, v) is True else u == u", "0", 8, "Use =="),
        ("for_all(Node, lambda w: implies(w is u, w != u))", "0", 8, "Use =="),
        ("for_all(Node, lambda w: helper(u, w) | (u != w))", "u is not v", 4, "Use =="),
        ("implies(g.parents == h.parents, g != h)", "0", 8, "is a method"),
        ("meek_closure(h, rules=(r for r in [1, 2])) == h", "0", 8, "no iterator"),
        ("forced_arrows(h, rules=map(int, '12')) <= g", "0", 8, "no iterator"),
    ],
)
def test_a_silent_change_of_meaning_is_refused(tmp_path, body, helper, line, fix):
    (tmp_path / "mine.py").write_text(FILE.format(body=body, helper=helper))
    with pytest.raises(ClaimError, match=f"line {line}: .*{fix}"):
        prove(tmp_path / "mine.py")


def test_is_none_is_ordinary_python(tmp_path):
    text = FILE.format(body="helper(u, v) | (u != v)", helper="(u == v) & (option is None)")
    (tmp_path / "mine.py").write_text(text)
    assert prove(tmp_path / "mine.py", up_to=2).verdict == "holds"


@pytest.mark.parametrize("sort", [Value, *SORTS.values()])
def test_no_sort_compares_by_identity(sort):
    assert sort.__eq__ is not object.__eq__


def test_a_claim_hidden_by_its_namesake_is_not_passed_over(tmp_path):
    text = FILE.format(body="u == v", helper="0") + FILE.format(body="u == u", helper="0")
    (tmp_path / "mine.py").write_text(text)
    with pytest.raises(InputError, match="line 15: `mine` is already defined on line 7"):
        prove(tmp_path / "mine.py")


@pytest.mark.parametrize("name", ["_", "<lambda>", "../up"])
def test_a_claims_name_cannot_lead_out_of_the_certificate(name):
    def function(v: Node):
        return v == v

    function.__name__ = name
    with pytest.raises(InputError, match="Rename"):
        prove(claim(function))


@claim
def anything(g: DAG):
    return g == g


def test_a_witness_that_refutes_the_claim_is_not_holds():
    @claim(reduction=Reduction(anything, 1))
    def nothing(g: DAG):
        return g != g

    result = prove(nothing, up_to=2)
    assert result.verdict == "undecided"
    assert "wrong reduction" in result.why


def test_a_late_disagreement_takes_back_holds(monkeypatch):
    def disagree(prover, result):
        raise Disagreement("they differ")

    monkeypatch.setattr(batch, "find_unneeded_premises", disagree)
    assert prove(anything, up_to=2, explain=True).verdict == "undecided"


def test_an_assumption_is_shown_with_any_verdict():
    @claim(published=Published("folklore", proved_up_to=1))
    def lemma(v: Node):
        return v == v

    @claim(uses=[lemma])
    def few_nodes(g: DAG):
        return g.nodes.size < 3

    assert "assumes lemma from 2 nodes on" in str(prove(few_nodes))
