"""A certificate in format version 1, which every later release must be able to open."""

import json
from pathlib import Path

from upton import check
from upton.encodings.graphs import relations
from upton.encodings.logic.circuit import both

CLAIMS = Path(__file__).with_name("format-1") / "claims.py"
CERTIFICATE = CLAIMS.with_name("certificate")


def test_it_has_cases_a_cover_and_a_quantifier_instance():
    manifest = json.loads((CERTIFICATE / "manifest.json").read_text())
    proof = manifest["proofs"]["closed-sets/2"]
    assert manifest["format"] == 1
    assert len(proof["cases"]) > 1
    assert proof["cover"] is not None
    assert any(case["instances"] for case in proof["cases"])


def test_its_proofs_check():
    assert check(CERTIFICATE, claims=CLAIMS).proofs_check


def test_it_is_valid_under_the_present_encoding():
    """A deliberate change of encoding ends this test. The certificate and the others stay."""
    [result] = check(CERTIFICATE, claims=CLAIMS).results
    assert (result.claim.name, result.verdict, result.nodes) == ("closed-sets", "holds", 2)


def test_after_a_change_of_encoding_its_proofs_check_but_it_is_not_valid(monkeypatch, upton):
    ancestry = relations.ancestry

    def roundabout(g):
        """The same relation, from other gates."""
        other = g.arrow[0][-1]
        return tuple(
            tuple(-both(-both(x, other), -both(x, -other)) for x in row) for row in ancestry(g)
        )

    monkeypatch.setattr(relations, "ancestry", roundabout)
    assert upton("prove", CLAIMS, "--up-to", 2).status == 0
    outcome = upton("check", CERTIFICATE, "--claims", CLAIMS, "--json")
    assert (outcome.status, outcome.json["proofs_check"], outcome.json["valid"]) == (1, True, False)
    assert "encoding" in outcome.json["reason"]
