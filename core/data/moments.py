"""Covariances of named columns, and the least-squares regressions that they determine."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from upton.core.errors import InputError
from upton.core.formats.cells import Floats
from upton.core.formats.tables import Table
from upton.core.graph import Name

CELLS_PER_BLOCK = 500_000
# Below this eigenvalue of a correlation matrix, rounding decides the slopes.
COLLINEAR = 1e-11


class Regression(NamedTuple):
    """The slopes have a row for each regressor. Their covariance is `inverse` ⊗ `residual`,
    divided by the degrees of freedom."""

    slopes: Floats
    residual: Floats
    inverse: Floats


class Moments:
    """A covariance matrix, and the number of rows behind it if that is known."""

    def __init__(self, names: Sequence[Name], covariance: Floats, rows: int | None) -> None:
        self.place = {name: i for i, name in enumerate(names)}
        self.rows = rows
        self.scale = np.sqrt(np.diag(covariance))
        for name, scale in zip(names, self.scale, strict=True):
            if not 1e-140 < scale < 1e140:
                raise InputError(
                    f"Column {name!r} is too large or too small to square. Rescale it."
                )
        # Working with correlations keeps the columns' units out of the rounding errors.
        self.correlation = covariance / self.scale / self.scale[:, None]
        if rows is None or rows > len(names):
            self._independent_block(names)

    @classmethod
    def of_data(cls, table: Table, names: Sequence[Name]) -> "Moments":
        """Of the `names` among the table's columns, without copying the table."""
        values, rows = table.values, len(table.values)
        if rows < 3:
            raise InputError(f"Too few rows: there are {rows}, and a regression needs at least 3.")
        place = {name: i for i, name in enumerate(table.names)}
        columns = [place[name] for name in names]
        step = max(CELLS_PER_BLOCK // values.shape[1], len(columns))
        varies = np.zeros(values.shape[1], np.bool_)
        total = np.zeros((len(columns), len(columns)))
        with np.errstate(over="ignore", invalid="ignore"):
            mean = values.mean(axis=0)[columns]
            for start in range(0, rows, step):
                block = values[start : start + step]
                if not varies.all():
                    varies |= (block != values[0]).any(axis=0)
                centred = block[:, columns] - mean
                total += centred.T @ centred
        if not varies.all():
            raise InputError(f"Column {table.names[varies.argmin()]!r} is constant.")
        return cls(names, total / (rows - 1), rows)

    def regression(self, responses: Sequence[Name], regressors: Sequence[Name]) -> Regression:
        names, count = [*regressors, *responses], len(regressors)
        if self.rows is not None and self.rows <= len(names):
            raise InputError(
                f"Too few rows: there are {self.rows}, and regressing {_listed(responses)} on "
                f"{_listed(regressors)} needs at least {len(names) + 1}."
            )
        block = self._independent_block(names)
        inverse = np.linalg.inv(block[:count, :count])
        slopes = np.linalg.solve(block[:count, :count], block[:count, count:])
        residual = block[count:, count:] - block[count:, :count] @ slopes
        x, y = np.split(self.scale[[self.place[name] for name in names]], [count])
        return Regression(
            slopes * y / x[:, None], residual * y * y[:, None], inverse / x / x[:, None]
        )

    def _independent_block(self, names: Sequence[Name]) -> Floats:
        """The correlations of these columns, of which none may be a combination of the others."""
        places = [self.place[name] for name in names]
        block = self.correlation[np.ix_(places, places)]
        if np.linalg.eigvalsh(block)[0] < COLLINEAR:
            weights = abs(np.linalg.eigh(block).eigenvectors[:, 0])
            guilty = [name for name, weight in zip(names, weights, strict=True) if weight > 1e-5]
            raise InputError(f"The columns {_listed(guilty)} are collinear.")
        return block


def _listed(names: Sequence[Name]) -> str:
    return ", ".join(map(repr, names))
