"""The adapters find just what the manual lists, in the real libraries at the pinned versions.

A library that is absent, or has another version, is skipped, unless UPTON_LIBRARIES is set.
"""

import os
import re
import subprocess
import sys
from importlib import metadata
from pathlib import Path

import pytest

from upton import Graph, regress
from upton.proofs.regress.targets import LIBRARIES

ROOT = Path(__file__).parents[3]
PINS = dict(re.findall(r"^(\S+)==(\S+)$", (ROOT / ".ci/libraries.txt").read_text("utf-8"), re.M))
LISTED = re.findall(
    r"^\| (\S+) (\d\S+) \| `(\w+)` \| ([\w-]+) \| `([^`]+)`",
    (ROOT / "docs/regression.md").read_text("utf-8"),
    re.M,
)

# One process runs all the scripts, since importing a library takes seconds. Each has its own fork.
CONFIRM = """
import os, sys, traceback
sys.modules["upton"] = None
for script in sys.argv[1:]:
    exec("\\n".join(x for x in script.splitlines() if x.startswith(("import ", "from "))))
    if os.fork() == 0:
        try:
            exec(script, {})
        except AssertionError:
            traceback.print_exc()
        os._exit(0)
    os.wait()
"""


def installed(library):
    try:
        return metadata.version(library)
    except metadata.PackageNotFoundError:
        return None


def test_the_manual_and_the_pins_agree():
    assert set(LIBRARIES) <= set(PINS)
    assert {(library, version) for library, version, *_ in LISTED} == {
        (library, PINS[library]) for library in LIBRARIES if library != "networkx"
    }


@pytest.mark.parametrize("library", LIBRARIES)
def test_findings(library):
    if installed(library) != PINS[library]:
        assert not os.environ.get("UPTON_LIBRARIES"), f"{library} is at {installed(library)}"
        pytest.skip(f"needs {library} {PINS[library]}")
    reports = regress(library, up_to=5, progress=False)
    found = [(report, finding) for report in reports for finding in report.findings]
    listed = [row[2:] for row in LISTED if row[0] == library]
    assert [(r.subject.name, r.contract, finding.nodes) for r, finding in found] == [
        (function, contract, len(Graph(g).nodes)) for function, contract, g in listed
    ]
    for (report, finding), (*_, g) in zip(found, listed, strict=True):
        if finding.smallest:
            assert report.counterexample["g"].edge_count == Graph(g).edge_count
    assert all(report.inputs for report in reports)

    scripts = [finding.script for _, finding in found]
    errors = subprocess.run(
        [sys.executable, "-c", CONFIRM, *scripts], capture_output=True, text=True
    ).stderr
    shown = re.findall(r"^(AssertionError|Timeout)", errors, re.M)
    assert shown == [
        {"wrong": "AssertionError", "hang": "Timeout"}[x.failure.kind] for _, x in found
    ]
