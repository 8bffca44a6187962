"""The saturation lemmas hold, and fail once saturation adds too much or too little."""

import pytest

from upton import DMG, claim, edges_where, prove
from upton.proofs.esep import saturation
from upton.proofs.esep.saturation import LEMMAS, is_saturated, saturated

FAULTS = {
    "points at descendants": lambda g: (
        saturated(g) | edges_where("directed", lambda u, v: v <= g.descendants(g.children(u)))
    ),
    "joins parent and child": lambda g: saturated(g) | edges_where("bidirected", g.has_directed),
    "spreads no bidirected edge": lambda g: g | saturated(g).directed_part,
    "drops edges": lambda g: saturated(g).directed_part,
}


@pytest.mark.parametrize("lemma", LEMMAS.values(), ids=lambda lemma: lemma.name)
def test_lemmas_hold(lemma):
    assert prove(lemma, up_to=4, jobs=1).verdict == "holds"


@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.parametrize("lemma", LEMMAS.values(), ids=lambda lemma: lemma.name)
def test_planted_faults_are_found(lemma, fault, monkeypatch):
    monkeypatch.setattr(saturation, "with_paired_loops", FAULTS[fault])
    monkeypatch.setattr(saturation, "saturated", FAULTS[fault])
    assert prove(lemma, up_to=3, jobs=1).verdict == "refuted"


def test_saturated_graphs_are_those_that_gain_nothing():
    @claim
    def one_round_is_enough(g: DMG):
        return is_saturated(saturated(g)) & (is_saturated(g) == (saturated(g) == g))

    assert prove(one_round_is_enough, up_to=4, jobs=1).verdict == "holds"
