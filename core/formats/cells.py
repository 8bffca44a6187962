"""Reading the cells in the body of a sheet.

numpy reads the body. Only when it refuses is the body walked cell by cell, to say where and why.
"""

import math
import re
from collections.abc import Iterator, Sequence
from typing import TextIO

import numpy as np
from numpy.typing import NDArray

from upton.core.errors import InputError
from upton.core.formats.sheets import MISSING, NUMBER, Sheet, from_cell, split_rows

Floats = NDArray[np.float64]

THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")
SUMMARY = re.compile(r"(?i)(?:grand |sub)?totals?:?|sum:?|mean:?|average:?")
SWAP_DECIMAL_MARK = str.maketrans(",.", ".,")


def read_body(
    sheet: Sheet, numeric: Sequence[int], textual: Sequence[int] = ()
) -> tuple[Floats, list[list[str]]]:
    """The numbers in some columns, all finite, and the text in others, none of it blank."""
    for mark in ".,":
        try:
            numbers, texts = _load(sheet, numeric, textual, mark)
        except (UnicodeDecodeError, InputError):
            raise
        except ValueError:
            continue
        if mark == "," or sheet.delimiter == ";":
            _refuse_thousands(sheet, numeric, mark)
        return numbers, texts
    _check_cells(sheet, numeric, textual)
    raise InputError("The table's quotes or delimiters are irregular. Save it as plain CSV.")


def _load(
    sheet: Sheet, numeric: Sequence[int], textual: Sequence[int], mark: str
) -> tuple[Floats, list[list[str]]]:
    def spelled(text: str) -> str:
        return text.translate(SWAP_DECIMAL_MARK) if mark == "," else text

    # Each row is a record that starts with the wanted numbers, so they need no second copy. Other
    # cells take no room, but are counted. Text is stored as its position in a list.
    kept = {column: 8 * i for i, column in enumerate([*numeric, *textual])}
    columns = range(len(sheet.header))
    record = np.dtype(
        {
            "names": [str(column) for column in columns],
            "formats": ["f8" if column in kept else "U0" for column in columns],
            "offsets": [kept.get(column, 0) for column in columns],
            "itemsize": 8 * len(kept),
        }
    )
    seen: dict[str, int] = {}
    count, last = 0, ""

    def lines(stream: TextIO) -> Iterator[str]:
        nonlocal count, last
        for last in sheet.body(stream):
            count += 1
            yield spelled(last)
        if not count:
            raise ValueError

    with sheet.open() as stream:
        records = np.loadtxt(
            lines(stream),
            record,
            comments=None,
            delimiter=None if sheet.delimiter == " " else spelled(sheet.delimiter),
            converters=dict.fromkeys(textual, lambda cell: seen.setdefault(cell, len(seen))),
            quotechar='"',
            ndmin=1,
        )
    values = np.ndarray((len(records), len(kept)), np.float64, records)
    labels = [from_cell(spelled(cell)) for cell in seen]
    if not np.isfinite(values).all() or not all(labels):
        raise ValueError
    # Either a quoted cell spans lines, or an open quote has swallowed rows.
    suspect = len(records) != count or last.count('"') % 2
    if suspect and _check_cells(sheet, numeric, textual) != len(records):
        raise ValueError
    for _, cells in split_rows([last], sheet.delimiter):
        if SUMMARY.fullmatch(cells[0]) and 0 not in textual:
            raise InputError(f"The last row, {cells[0]!r}, looks like a summary. Remove it.")
    codes = values[:, len(numeric) :].T.astype(int).tolist()
    return values[:, : len(numeric)], [[labels[code] for code in column] for column in codes]


def _refuse_thousands(sheet: Sheet, numeric: Sequence[int], mark: str) -> None:
    """Some number must show that `mark` is a decimal mark: 1,234 alone does not."""
    doubt = None
    for line, cells in sheet.rows():
        for column in numeric:
            if mark in cells[column]:
                if not THOUSANDS.fullmatch(cells[column]):
                    return
                doubt = doubt or f"Line {line}, {sheet.title(column)}: {cells[column]!r}"
    if doubt:
        raise InputError(
            f"{doubt} may have a decimal mark or a thousands separator. Save the table with "
            "commas between cells, decimal points, and no thousands separators."
        )


def _check_cells(sheet: Sheet, numeric: Sequence[int], textual: Sequence[int]) -> int:
    """Raise an error for the first faulty row or cell, or else count the rows."""
    marks: dict[str, str] = {}
    count = 0
    for line, cells in sheet.rows():
        count += 1
        if len(cells) != len(sheet.header):
            raise InputError(
                f"Line {line} has {len(cells)} cells, but the header on line "
                f"{sheet.lines_before_body} has {len(sheet.header)}."
            )
        for column in textual:
            if not cells[column]:
                raise InputError(f"Line {line}, {sheet.title(column)}: A value is missing.")
        for column in numeric:
            if fault := _fault(cells[column], marks):
                raise InputError(f"Line {line}, {sheet.title(column)}: {fault}")
    if not count:
        raise InputError("The table has a header but no rows.")
    return count


def _fault(cell: str, marks: dict[str, str]) -> str | None:
    """What is wrong with a number. `marks` gathers a first example of each decimal mark."""
    if cell.lower() in MISSING:
        return f"A value is missing ({cell!r}). Fill it in or remove the row."
    if not NUMBER.fullmatch(cell) or not math.isfinite(float(cell.replace(",", "."))):
        return f"{cell[:40]!r} is not a plain finite number."
    for mark, other in (".,", ",."):
        if mark in cell:
            marks.setdefault(mark, cell)
            if other in marks:
                return f"{cell!r} and the earlier {marks[other]!r} have different decimal marks."
    return None
