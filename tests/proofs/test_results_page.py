import re
from pathlib import Path

from upton.proofs.catalogue import catalogue

PAGE = Path(__file__).parents[2] / "docs" / "results.md"


def test_the_page_has_each_claim_with_the_verdict_that_the_catalogue_records():
    rows = re.findall(
        r"^\| `([\w-]+)` .*\| \[?\**(\w+)\S* \| (\d+) \|", PAGE.read_text("utf-8"), re.M
    )
    listed = {
        name: int(nodes) if verdict == "refuted" else verdict for name, verdict, nodes in rows
    }
    assert listed == {
        name: claim.known_false.nodes if claim.known_false else "holds"
        for name, claim in catalogue().items()
    }
