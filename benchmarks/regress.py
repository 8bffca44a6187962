"""Holding upton's own algorithms to their definitions. No peer does this."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from benchmarks.harness import Job, upton
from upton import regress


def jobs(rng: np.random.Generator) -> Iterator[Job]:
    seed = int(rng.integers(10**6))
    for nodes in (3, 4):
        size = f"up to {nodes} nodes"
        one = partial(regress, "core", only=["cpdag"], up_to=nodes, seed=seed, progress=False)
        yield Job("regress, one contract", size, one)
        yield Job("upton regress core", size, upton("regress", "--up-to", nodes, "--seed", seed))
