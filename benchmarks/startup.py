"""Each command on a small input, against the time that Python takes to import networkx and numpy.

The goal is at most 1.5 times as long: a ratio of 0.67 or more.
"""

import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.harness import Job, upton

IMPORTS = {"import networkx, numpy": [sys.executable, "-c", "import networkx, numpy"]}
CYCLIC = "a -> b; b -> c; c -> b; c -> d"
PARTIAL = "a -- b; b -- c; a -- c; c -- y"


def jobs(rng: np.random.Generator) -> Iterator[Job]:
    with TemporaryDirectory() as folder:
        paths = Path(folder, "paths.csv")
        simulate = ("simulate", CYCLIC, "--paths", 100, "--steps", 20, "--seed", rng.integers(1000))
        subprocess.run(upton(*simulate, "--out", paths), check=True, capture_output=True)
        for command in (
            ("list",),
            ("cpdag", "a -> b; c -> b; b -> d"),
            ("orient", PARTIAL, "--require", "a -> c"),
            ("effects", PARTIAL, "--treatment", "a", "--outcome", "y"),
            ("separated", CYCLIC, "--from", "a", "--to", "d", "--separation", "e"),
            ("project", CYCLIC, "--latent", "c"),
            ("greatest", CYCLIC, "--kind", "dg"),
            ("equivalent", CYCLIC, f"{CYCLIC}; a -> c"),
            ("members", CYCLIC, "--kind", "dg"),
            simulate,
            ("discover", paths),
            ("draw", CYCLIC),
        ):
            name = f"upton {command[0]}"
            yield Job(name, "4 nodes", upton(*command), IMPORTS, agree=lambda ours, _: bool(ours))
