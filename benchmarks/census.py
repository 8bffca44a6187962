"""The census as a whole process, against itself with its reductions switched off."""

import json
from collections.abc import Iterator
from functools import partial

import numpy as np

from benchmarks.harness import Job, upton
from upton import classes

COUNTS = ("graphs", "classes", "classes_up_to_relabelling", "without_greatest")


def same_counts(ours: str, theirs: str) -> bool:
    return all(json.loads(ours)[key] == json.loads(theirs)[key] for key in COUNTS)


def jobs(rng: np.random.Generator) -> Iterator[Job]:
    for nodes in (3, 4):
        count = partial(classes, "dmg", nodes, progress=False)
        yield Job("census of DMGs", f"{nodes} nodes", count)
    for name, nodes, options, can_do_without in (
        ("DMGs without ↔ loops", 4, ["--no-bidirected-loops"], True),
        ("DMGs", 4, [], True),
        ("DGs", 5, ["--kind", "dg"], True),
        ("DMGs without ↔ loops", 5, ["--no-bidirected-loops"], False),
        ("DMGs", 5, [], False),
    ):
        command = upton("classes", "--nodes", nodes, "--json", *options)
        peers = {"--no-reductions": [*command, "--no-reductions"]} if can_do_without else {}
        yield Job(f"census of {name}", f"{nodes} nodes", command, peers, agree=same_counts)
