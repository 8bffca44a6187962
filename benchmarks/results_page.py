"""Prove the catalogue to its published bounds, and write docs/results.md from what comes out.

    python -m benchmarks.results_page FOLDER

Each run's JSON is kept in FOLDER, and a run that is already there is not repeated.
"""

import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from upton import Claim
from upton.core.files import write_text
from upton.proofs.catalogue import GROUPS, group
from upton.solver.language.reasons import show

PAGE = Path(__file__).parents[1] / "docs" / "results.md"
RUNS = {
    "mpdag": "mpdag --up-to 7",
    "meek": "pdag-extendable knowledge-consistent meek-sound meek-complete three-rules-cpdag "
    "shortest-path-first --up-to 8",
    "wright": "wright-rule --up-to 5",
    "algebra": "gaussian-mean unshielded-case shielded-case --up-to 8",
    "esep": "esep --up-to 6",
    "conjecture": "dmg-greatest dg-greatest --up-to 7 --prove-lemmas",
}
STANCE = {
    "asserts": "The paper asserts it",
    "denies": "The paper denies it",
    "leaves open": "The paper does not claim it",
}
INTRODUCTION = """\
# Results

The statements of Guo and Perković, "Minimal Enumeration of All Possible Total Effects in a Markov
Equivalence Class" (groups `mpdag` and `algebra`), and of Manten, Casolo, Mogensen and Kilbertus,
"An Asymmetric Independence Model for Causal Discovery on Path Spaces" (group `esep`), with the
lemmas that they rest on. **Holds** means for all graphs up to the number of nodes given, and says
nothing of larger ones. Each claim's docstring, which `upton list --json` prints, gives the reading
taken. **Through** another claim means that the solver proves that one, and that the step from it is
argued in the docstring: see [what is trusted](trust.md#what-stays-trusted).
"""
METHOD = """\
## Method

`python -m benchmarks.results_page FOLDER` writes this page from the runs below, made on two cores
of an AMD EPYC. A time is for all sizes up to the bound. It includes the claim's lemmas, unless an
earlier claim of the same run had proved them.
"""


def run(name: str, folder: Path) -> list[dict[str, Any]]:
    path = folder / f"{name}.json"
    if not path.exists():
        command = [sys.executable, "-m", "upton", "prove", *RUNS[name].split(), "--json"]
        write_text(path, subprocess.check_output(command, encoding="utf-8"))
    results: list[dict[str, Any]] = json.loads(path.read_bytes())["results"]
    return results


def row(claim: Claim, result: dict[str, Any]) -> str:
    statement = " ".join(claim.statement.split("\n\n")[0].split())
    verdict = (
        f"[**refuted**](#{claim.name})" if result["verdict"] == "refuted" else result["verdict"]
    )
    reduction = claim.reduction
    reduced = reduction and result["verdict"] == "holds" and result["nodes"] >= reduction.nodes
    through = [f"through `{reduction.claim.name}` from {reduction.nodes} nodes"] if reduced else []
    assumed = [f"assumes `{entry['claim']}`" for entry in result["assumes"]]
    methods = ["replayed counterexample"] if result["counterexample"] else result["rests_on"]
    cells = [f"`{claim.name}`", statement, claim.source, verdict, str(result["nodes"])]
    cells += ["; ".join(methods + through + assumed), f"{result['seconds']:.1f} s"]
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"


def counterexample(claim: Claim, result: dict[str, Any]) -> Iterator[str]:
    assert claim.known_false
    yield f"### {claim.name}\n\n{claim.source}. {STANCE[claim.known_false.paper]}.\n\n```text"
    for name, value in result["counterexample"].items():
        shown = value if isinstance(value, str) else show(claim.kinds()[name]._from_json(value))
        yield f"{name} = {shown}"
    yield from result["explanation"]
    yield f"```\n\n{claim.known_false.note}\n"


def page(best: dict[str, dict[str, Any]]) -> Iterator[str]:
    yield INTRODUCTION
    for name in GROUPS:
        yield f"## Group {name}\n\n| Claim | Statement | Source | Verdict | Nodes | Method | Time |"
        yield "|---|---|---|---|---|---|---|"
        yield from (row(claim, best[claim.name]) for claim in group(name))
        yield ""
        modelled = [f"- `{claim.name}`: {claim.models}." for claim in group(name) if claim.models]
        yield from ["Classes of models:\n", *modelled, ""] if modelled else []
    yield "## False statements\n\nThose that a paper asserts come first, each with its repair.\n"
    false = [claim for name in GROUPS for claim in group(name) if claim.known_false]
    for claim in sorted(false, key=lambda claim: claim.known_false and claim.known_false.paper):
        yield from counterexample(claim, best[claim.name])
    yield METHOD
    yield "\n".join(["```sh", *(f"upton prove {line}" for line in RUNS.values()), "```\n"])


def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    results = [result for name in RUNS for result in run(name, folder)]
    best = {result["claim"]: result for result in sorted(results, key=lambda r: r["nodes"])}
    write_text(PAGE, "\n".join(page(best)))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
