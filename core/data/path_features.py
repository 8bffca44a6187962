"""The past and the future of sample paths, each summed up by a few numbers.

A window cuts each path at the last observation up to some moment. Nothing is interpolated across
that cut, which would leak the future into the past.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upton.core.data.paths import SamplePaths
from upton.core.formats.cells import Floats

Rows = NDArray[np.intp]

# The future is weighed by polynomials of degree below this. The past gets one fewer.
MOMENTS = 3


class Features(NamedTuple):
    """Arrays indexed by variable, path and feature. `timing` lacks the first index.

    What is given is resolved more finely than what is tested, since whatever the features miss of
    a given variable acts as a confounder.
    """

    timing: Floats
    given_past: Floats
    given_future: Floats
    tested_past: Floats
    tested_future: Floats


def window_features(paths: SamplePaths, split: float, horizon: float, degree: int) -> Features:
    """The features of the past up to `split` and the future for `horizon` from there.

    Each path's times count from 0. One that ends before `split` is cut before its last step.
    """
    clock, firsts, lasts = paths.times, paths.starts[:-1], paths.starts[1:] - 1

    def last_by(moment: float) -> Rows:
        rows: Rows = firsts + np.add.reduceat(clock <= max(moment, 0) * (1 + 1e-9), firsts) - 1
        return rows

    def levels(rows: Rows) -> Floats:
        return np.stack([paths.values[rows].T ** (power + 1) for power in range(degree)], axis=2)

    def integrals(first: Rows, last: Rows, count: int) -> list[Floats]:
        """∫ u^k X dt by trapezoids, for k below `count`, where u falls from 1 to 0."""
        lengths = last - first + 1
        starts = lengths.cumsum() - lengths
        rows = np.arange(lengths.sum()) + np.repeat(first - starts, lengths)
        left = np.repeat(clock[last], lengths) - clock[rows]
        gaps = -np.diff(left, prepend=0, append=0).clip(max=0)
        weight, values = (gaps[1:] + gaps[:-1]) / 2 / horizon, levels(rows)
        return [
            np.add.reduceat(values * (weight * (left / horizon) ** k)[:, None], starts, axis=1)
            for k in range(count)
        ]

    cuts = np.minimum(last_by(split), lasts - 1)
    ends = np.maximum(last_by(split + horizon), cuts + 1)
    recent = np.minimum(last_by(split - horizon), cuts)
    span = (clock[ends] - clock[cuts])[:, None] / horizon
    now = levels(cuts)
    lately = integrals(recent, cuts, MOMENTS - 1)
    ever = integrals(firsts, cuts, MOMENTS - 1)
    ahead = integrals(cuts, ends, MOMENTS)
    rise = levels(ends) - now
    return Features(
        timing=np.column_stack([np.ones(len(cuts)), span, clock[cuts]]),
        given_past=np.dstack([now, levels(firsts), *lately, *ever]),
        given_future=np.dstack([rise, *ahead]),
        tested_past=np.dstack([now, lately[0]]),
        tested_future=np.dstack([rise[..., 0], (ahead[0] / span - now)[..., 0]]),
    )
