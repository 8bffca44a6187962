"""What sample paths must be like for a test of local independence to mean anything."""

from dataclasses import replace

import numpy as np

from upton.core.data.moments import Moments
from upton.core.data.paths import SamplePaths
from upton.core.errors import InputError, LimitError
from upton.core.formats.tables import Table

MOST_VARIABLES = 200
FEWEST_PATHS = 40
# In units of the shortest time scale. Past it, what happens between two observations makes
# indirect causes look direct.
LONGEST_STEP = 0.5
# Below this share of the variance of its steps, a variable's noise is lost in rounding.
LEAST_NOISE = 1e-9


def standardised(paths: SamplePaths) -> SamplePaths:
    """The paths with each variable at mean 0 and variance 1, and each path's clock from 0."""
    firsts, lengths = paths.starts[:-1], np.diff(paths.starts)
    if len(paths.names) > MOST_VARIABLES:
        raise LimitError(
            f"Paths may have up to {MOST_VARIABLES} variables, not {len(paths.names)}."
        )
    if len(lengths) < FEWEST_PATHS:
        raise InputError(
            f"Too few paths: there are {len(lengths)}, and the test needs at least {FEWEST_PATHS}."
        )
    if lengths.min() < 2:
        raise InputError(f"Path {paths.ids[lengths.argmin()]} has one row, and so no future.")
    scale = Moments.of_data(Table(paths.names, paths.values), paths.names).scale
    return replace(
        paths,
        times=paths.times - np.repeat(paths.times[firsts], lengths),
        values=(paths.values - paths.values.mean(axis=0)) / scale,
    )


def fastest_rate(paths: SamplePaths) -> float:
    """One over the shortest time scale of a linear SDE fitted to the steps of the paths."""
    rows = np.delete(np.arange(len(paths.times) - 1), paths.starts[1:-1] - 1)
    gaps = np.diff(paths.times)[rows, None]
    levels = np.column_stack([np.ones(len(rows)), paths.values[rows]]) * np.sqrt(gaps)
    moves = np.diff(paths.values, axis=0)[rows] / np.sqrt(gaps)
    sizes = np.linalg.norm(moves, axis=0)
    if not sizes.all():
        raise InputError(f"Column {paths.names[sizes.argmin()]!r} is constant within each path.")
    drift = np.linalg.lstsq(levels, moves)[0]
    noise = (moves - levels @ drift) / sizes
    shares, axes = np.linalg.eigh(noise.T @ noise)
    if shares[0] < LEAST_NOISE:
        weights = zip(paths.names, abs(axes[:, 0]), strict=True)
        names = ", ".join(repr(name) for name, weight in weights if weight > 0.01)
        raise InputError(
            f"Each variable needs noise of its own, but next to none is left in the steps of "
            f"{names}: they are collinear, determined by the past, or growing without bound."
        )
    rate = float(abs(np.linalg.eigvals(drift[1:])).max())
    if rate * gaps.mean() > LONGEST_STEP:
        raise InputError(
            f"The observations are too far apart to tell direct causes from indirect ones. They "
            f"are {gaps.mean():.3g} apart on average, which is over half of the time in which the "
            f"system changes ({1 / rate:.3g} or less)."
        )
    return rate
