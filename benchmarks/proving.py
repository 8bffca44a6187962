"""Proving and checking as whole processes, against the same claims with no reductions."""

import json
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.harness import Job, upton
from upton import prove, prove_all


def same_verdicts(ours: str, theirs: str) -> bool:
    def verdicts(text: str) -> list[tuple[str, int]]:
        return [(result["verdict"], result["nodes"]) for result in json.loads(text)["results"]]

    return verdicts(ours) == verdicts(theirs)


def jobs(rng: np.random.Generator) -> Iterator[Job]:
    for claims, nodes, can_do_without in (
        (["sigma-greatest"], 4, False),
        (["mpdag", "algebra"], 4, False),
        ([], 4, False),
        (["dmg-greatest"], 4, True),
        (["dmg-greatest"], 5, True),
        (["dmg-greatest"], 6, False),
    ):
        command = upton("prove", *claims, "--up-to", nodes, "--json")
        peers = {"--no-reductions": [*command, "--no-reductions"]} if can_do_without else {}
        name = f"prove {' '.join(claims) or 'the catalogue'}"
        yield Job(name, f"{nodes} nodes", command, peers, agree=same_verdicts)
    yield Job("prove sigma-greatest", "4 nodes", lambda: prove("sigma-greatest", progress=False))
    yield Job(
        "hunt sigma-greatest",
        "8 nodes",
        upton("hunt", "sigma-greatest", "--seed", rng.integers(10**6)),
    )
    with TemporaryDirectory() as folder:
        prove_all("dmg-greatest", up_to=5, out=Path(folder), progress=False)
        yield Job("check dmg-greatest", "5 nodes", upton("check", folder))
