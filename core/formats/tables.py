"""Tables of named numeric columns, from files, data frames and arrays."""

import csv
import io
import sys
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from upton.core.errors import InputError, suggestion
from upton.core.files import replacing
from upton.core.formats.cells import Floats, read_body
from upton.core.formats.sheets import NUMBER, Sheet, as_cell, find_sheet
from upton.core.formats.text import ENCODING, composed, located, read_text

Columns = Iterable[Hashable] | None
ROWS_PER_WRITE = 10_000


@dataclass(frozen=True, eq=False)
class Table:
    """Finite numbers, with a column of `values` for each name; and columns of ids, by name."""

    names: tuple[Hashable, ...]
    values: Floats
    labels: Mapping[Hashable, NDArray[Any]] = field(default_factory=dict)


def read_table(
    source: Any, columns: Columns = None, *, names: Columns = None, labels: Iterable[Hashable] = ()
) -> Table:
    """Numeric columns, by name, from a CSV or TSV file, a data frame, a dict or an array.

    `columns` picks and orders them; by default they are all but the `labels`, which are columns of
    ids that may be text. An array needs the `names` of its columns. A missing or non-numeric value
    in a wanted column is an error, and other columns may hold anything.

    >>> read_table({"x": [1, 2], "note": ["a", "b"], "y": [3, 4]}, ["y", "x"]).values.tolist()
    [[3.0, 1.0], [4.0, 2.0]]
    """
    labels = tuple(labels)
    if isinstance(source, str | PathLike):
        with located(source):
            return _from_sheet(_sheet(Path(source)), columns, labels)
    header, cells = _columns_of(source, names)
    wanted = _wanted(header, columns, labels)
    positions = _find(header, wanted)
    ids = {
        name: _ids(name, cells[i]) for name, i in zip(labels, _find(header, labels), strict=True)
    }
    if isinstance(cells, np.ndarray) and cells.dtype.kind in "fiub":
        whole = positions == list(range(len(header)))
        values = np.asarray(cells.T if whole else cells.T.take(positions, axis=1), np.float64)
    else:
        numbers = [_numbers(header[i], cells[i]) for i in positions]
        if len({len(column) for column in (*numbers, *ids.values())}) > 1:
            raise InputError("The columns differ in length.")
        values = np.array(numbers).T
    if not len(values):
        raise InputError("The table has no rows.")
    if not (finite := np.isfinite(values)).all():
        row, column = np.unravel_index(finite.argmin(), finite.shape)
        raise InputError(
            f"Column {wanted[column]!r} has a missing or infinite value at position {row}. "
            "Fill it in or remove the row."
        )
    return Table(wanted, values, ids)


def default_names(count: int) -> list[str]:
    return [f"X{i + 1}" for i in range(count)]


def _counts_up(labels: list[str]) -> bool:
    """Do these labels only number the rows or columns, from 0 or from 1?"""
    return any(labels == list(map(str, range(start, start + len(labels)))) for start in (0, 1))


def _sheet(path: Path) -> Sheet:
    if str(path) != "-" and path.is_file():
        return find_sheet(lambda: path.open(encoding=ENCODING))
    # A pipe can be read only once.
    return text_sheet(read_text(path))


def text_sheet(text: str) -> Sheet:
    content = text.encode(errors="replace")
    return find_sheet(lambda: io.TextIOWrapper(io.BytesIO(content), ENCODING))


def _from_sheet(sheet: Sheet, columns: Columns, labels: tuple[Hashable, ...]) -> Table:
    named = [name for name in sheet.header if name]
    wanted = _wanted(named, columns, labels)
    numeric = [name for name in named if NUMBER.fullmatch(name)]
    if columns is None and not _counts_up(numeric):
        raise InputError(
            f"Line {sheet.lines_before_body} should name the columns, but holds the number "
            f"{numeric[0]}. Add a header."
        )
    if columns is None and any(sheet.unnamed):
        raise InputError(f"Column {max(sheet.unnamed) + 1} has no name in the header.")
    values, texts = read_body(sheet, _find(sheet.header, wanted), _find(sheet.header, labels))
    return Table(wanted, values, dict(zip(labels, map(_ids, labels, texts), strict=True)))


def _wanted(
    header: Sequence[Hashable], columns: Columns, labels: tuple[Hashable, ...]
) -> tuple[Hashable, ...]:
    if columns is None:
        columns = [name for name in header if name not in labels]
    wanted = (columns,) if isinstance(columns, str) else tuple(columns)
    if not wanted:
        raise InputError("The table has no numeric columns to read.")
    for name, count in Counter(wanted + labels).items():
        if count > 1:
            raise InputError(f"The column {name!r} is named twice.")
    return wanted


def _find(
    header: Sequence[Hashable], wanted: Iterable[Hashable], noun: str = "column"
) -> list[int]:
    """Where each wanted name stands. Names match as text, so the node 1 finds the heading "1"."""
    places: dict[str, list[int]] = {}
    for i, name in enumerate(header):
        places.setdefault(composed(str(name)), []).append(i)
    found = []
    for name in wanted:
        match places.get(composed(str(name)), []):
            case [place]:
                found.append(place)
            case []:
                some = ", ".join(map(repr, list(filter(None, places))[:12]))
                more = ", ..." if len(places) > 12 else ""
                hint = f"{suggestion(name, places)} The {noun}s are {some}{more}."
                raise InputError(f"There is no {noun} {name!r}.{hint}")
            case _:
                raise InputError(f"More than one {noun} is named {name!r}.")
    return found


def _columns_of(source: Any, names: Columns) -> tuple[list[Hashable], Any]:
    """The names of the columns, and a sequence that holds the cells of each."""
    if isinstance(source, Table):
        source = dict(zip(source.names, source.values.T, strict=True)) | dict(source.labels)
    if isinstance(source, np.ndarray) and source.dtype.names:
        source = {name: source[name] for name in source.dtype.names}
    if isinstance(source, Mapping) or hasattr(source, "columns"):
        if names is not None:
            raise InputError("These columns have names already; `names` is for an array.")
        header = list(source if isinstance(source, Mapping) else source.columns)
        return header, [source[name] for name in header]
    if names is None:
        raise InputError("Columns are matched by name, so an array needs `names` for its columns.")
    header, array = list(names), _unmasked(source)
    if array.ndim != 2 or array.shape[1] != len(header):
        raise InputError(
            f"Expected an array with a column for each of {len(header)} names, "
            f"not one of shape {array.shape}."
        )
    return header, array.T


def _unmasked(cells: Any) -> NDArray[Any]:
    if hasattr(cells, "filled") and np.ma.is_masked(cells):
        cells = cells.astype(object).filled(np.nan)
    try:
        return np.asarray(cells)
    except ValueError:
        raise InputError("The rows differ in length.") from None


def _numbers(name: Hashable, cells: Any) -> Floats:
    column = _unmasked(cells)
    if column.ndim != 1 or column.dtype.kind in "cmM":
        raise InputError(f"Column {name!r} is not a column of real numbers.")
    if column.dtype.kind not in "fiub":
        for row, cell in enumerate(column.tolist()):
            try:
                float(cell)
            except (TypeError, ValueError):
                raise InputError(
                    f"Column {name!r} holds {cell!r} at position {row}, which is not a number."
                ) from None
    return np.asarray(column, np.float64)


def _ids(name: Hashable, cells: Any) -> NDArray[Any]:
    column = _unmasked(cells)
    if column.dtype.kind not in "iub":
        missing = np.isin(column.astype(str), ["", "NA", "nan", "None", "<NA>", "NaT"])
        if missing.any():
            raise InputError(f"Column {name!r} has a missing value at position {missing.argmax()}.")
    return column.astype(str) if column.dtype.kind == "O" else column


def read_square(source: Any, names: Columns = None) -> Table:
    """A square matrix with its rows in the order of its columns, from a sheet, frame or array."""
    if isinstance(source, Sheet):
        table, rows = _square_sheet(source, names)
    else:
        table = read_table(source, names=names)
        rows = list(source.index) if hasattr(source, "iloc") else None
    size = len(table.names)
    if len(table.values) != size:
        raise InputError(
            f"Expected a square matrix, but there are {len(table.values)} rows and {size} columns."
        )
    if rows is None:
        return table
    texts = list(map(str, rows))
    if _counts_up(texts) and set(texts) != set(map(str, table.names)):
        return table
    order = _find(rows, table.names, "row")
    return table if order == list(range(size)) else replace(table, values=table.values[order])


def _square_sheet(sheet: Sheet, names: Columns) -> tuple[Table, list[Any] | None]:
    used = [i for i, name in enumerate(sheet.header) if name]
    with sheet.open() as stream:
        height = sum(1 for _ in sheet.body(stream))
    if not height:
        raise InputError("Expected a square matrix, but there is only one row.")
    labels = sheet.unnamed
    if len(labels) > 1:
        raise InputError(f"Column {labels[1] + 1} has no name in the header.")
    if not labels and height == len(used) - 1:
        if all(NUMBER.fullmatch(sheet.header[i]) for i in used):
            # What passed for the header is the first row.
            start = sheet.lines_before_body - 1
            sheet = replace(sheet, header=[""] * len(sheet.header), lines_before_body=start)
            given = tuple(names or default_names(len(used)))
            return Table(given, read_body(sheet, used)[0]), None
        labels, used = used[:1], used[1:]
    wanted = _wanted([sheet.header[i] for i in used], None, ())
    values, texts = read_body(sheet, used, labels)
    return Table(wanted, values), texts[0] if labels else None


def read_covariance(source: Any, columns: Columns = None, *, names: Columns = None) -> Table:
    """The covariance matrix of `columns`, from a labelled file, a data frame or an array.

    Rows are matched to columns by their labels, if they have any. The matrix must be symmetric and
    positive semidefinite, up to rounding.
    """
    is_file = isinstance(source, str | PathLike)
    with located(source) if is_file else nullcontext():
        table = read_square(_sheet(Path(source)) if is_file else source, names)
        wanted = _wanted(table.names, columns, ())
        positions = _find(table.names, wanted)
        matrix = table.values[np.ix_(positions, positions)]
        for name, variance in zip(wanted, np.diag(matrix), strict=True):
            if variance <= 0:
                raise InputError(f"The variance of {name!r} is {variance:g}, not positive.")
        scale = np.sqrt(np.diag(matrix))
        correlation = matrix / scale / scale[:, None]
        for i, j in np.argwhere(abs(correlation - correlation.T) > 1e-6)[:1]:
            raise InputError(
                f"The matrix is not symmetric: for {wanted[i]!r} and {wanted[j]!r} it has both "
                f"{matrix[i, j]:g} and {matrix[j, i]:g}."
            )
        if np.linalg.eigvalsh(correlation)[0] < -1e-8 * len(wanted):
            raise InputError("This is no covariance matrix: it has a negative eigenvalue.")
        return Table(wanted, (matrix + matrix.T) / 2)


def write_table(path: str | PathLike[str] | None, columns: Mapping[Any, ArrayLike]) -> None:
    """Write named columns as CSV, to standard output if there is no path. No digit is lost."""
    arrays = [np.asarray(column) for column in columns.values()]
    if len({len(array) for array in arrays}) != 1:
        raise InputError("A table needs columns of one length.")

    def write(stream: Any) -> None:
        writer = csv.writer(stream, lineterminator="\n")
        writer.writerow(map(as_cell, columns))
        for start in range(0, len(arrays[0]), ROWS_PER_WRITE):
            parts = (array[start : start + ROWS_PER_WRITE] for array in arrays)
            cells = (p.tolist() if p.dtype.kind in "fiub" else map(as_cell, p) for p in parts)
            writer.writerows(zip(*cells, strict=True))

    if path is None:
        write(sys.stdout)
        return
    with replacing(Path(path)) as stream:
        text = io.TextIOWrapper(stream, "utf-8", newline="")
        write(text)
        text.detach()
