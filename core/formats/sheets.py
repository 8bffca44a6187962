"""Delimited text as people save it: finding the table in a file, and reading its numbers.

numpy reads the body. Only when it refuses is the body walked cell by cell, to say where and why.
"""

import csv
import math
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, TextIO

import numpy as np
from numpy.typing import NDArray

from upton.core.errors import InputError
from upton.core.formats.text import composed

Floats = NDArray[np.float64]
Opener = Callable[[], TextIO]
Row = tuple[int, list[str]]

DELIMITERS = "\t;,| "
BLANK = DELIMITERS + '"\n\x1a\xa0'
SAMPLE_LINES = 100
SAMPLE_CHARACTERS = 200_000
NUMBER = re.compile(r"[-+]?(?:[0-9]++[.,]?[0-9]*+|[.,][0-9]++)(?:[eE][-+]?[0-9]++)?")
THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")
MISSING = {"", "na", "n/a", "#n/a", "nan", "null", "none", "*", "?", ".", "-"}
SUMMARY = re.compile(r"(?i)(?:grand |sub)?totals?:?|sum:?|mean:?|average:?")
SWAP_DECIMAL_MARK = str.maketrans(",.", ".,")
# A spreadsheet would run such a cell as a formula; a leading apostrophe keeps it text.
FORMULA = re.compile(r"'*[-=+@]")


def as_cell(name: object) -> str:
    return f"'{name}" if FORMULA.match(str(name)) and not NUMBER.fullmatch(str(name)) else str(name)


def from_cell(cell: str) -> str:
    cell = composed(cell.strip())
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell


@dataclass(frozen=True)
class Sheet:
    """A table in a text: its header (blank where a column has no name), and where its body is."""

    open: Opener
    delimiter: str
    header: list[str]
    lines_before_body: int
    # The columns that hold something but have no name, as row labels do.
    unnamed: list[int]

    def body(self, stream: TextIO) -> Iterator[str]:
        lines = islice(stream, self.lines_before_body, None)
        # A lone quote is no empty row: it closes a cell of several lines.
        return (line for line in lines if line.lstrip(BLANK) or '"' in line.replace('""', ""))

    def rows(self) -> Iterator[Row]:
        with self.open() as stream:
            lines = islice(stream, self.lines_before_body, None)
            yield from _rows(lines, self.delimiter, self.lines_before_body, strict=True)

    def title(self, column: int) -> str:
        return f"column {self.header[column]!r}" if self.header[column] else f"column {column + 1}"


def _rows(lines: Any, delimiter: str, skipped: int = 0, *, strict: bool = False) -> Iterator[Row]:
    """The line number and the cells of each row that is not empty."""
    if delimiter == " ":
        lines = (line.replace("\t", " ").strip() for line in lines)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)
    start = skipped + 1
    try:
        for cells in reader:
            if any(cell.strip(BLANK) for cell in cells):
                yield start, [cell.strip() for cell in cells]
            start = skipped + reader.line_num + 1
    except csv.Error:
        if strict:
            raise InputError(f"Line {start}: A quote is misplaced or never closed.") from None


def find_sheet(open: Opener) -> Sheet:
    """The table in a text, taking its first full row as the header and any before it as titles."""
    sample: list[str] = []
    size = 0
    with open() as stream:
        for line in stream:
            if "\0" in line:
                raise InputError('This is not UTF-8 text. Save it as "CSV UTF-8".')
            sample.append(line)
            size += len(line)
            if len(sample) >= SAMPLE_LINES or (size > SAMPLE_CHARACTERS and len(sample) > 10):
                break
    readings = {delimiter: list(_rows(sample, delimiter)) for delimiter in DELIMITERS}
    delimiter = max(readings, key=lambda delimiter: _fitness(delimiter, readings[delimiter]))
    rows = readings[delimiter]
    if not rows:
        raise InputError("There is no table in it.")
    width = _usual([len(cells) for _, cells in rows])
    filled = _usual([_filled(cells) for _, cells in rows])
    first = next(
        (i for i, (_, cells) in enumerate(rows) if not _is_title(cells, rows[i + 1 :], filled)), 0
    )
    (start, header), body = rows[first], [cells for _, cells in rows[first + 1 :]]
    if re.match(r"#( |$)", header[0]) and (header[0] != "#" or len(header) > width):
        # numpy.savetxt writes the header as a comment.
        header = [*filter(None, [header[0][1:]]), *header[1:]]
    if len(header) == filled - 1 and delimiter in "\t " and _has_row_names(body):
        header = ["", *header]
    if not any(cell for cells in body for cell in cells[len(header) :]):
        header = header + [""] * (width - len(header))
    if not any(header[width:]):
        header = header[:width]
    end = start + sum(cell.count("\n") for cell in header)
    unnamed = [
        i for i, name in enumerate(header) if not name and any(any(row[i : i + 1]) for row in body)
    ]
    return Sheet(open, delimiter, list(map(from_cell, header)), end, unnamed)


def _fitness(delimiter: str, rows: list[Row]) -> tuple[bool, bool, bool, float]:
    """The right delimiter splits the rows and their header, and leaves most numbers whole.

    Spaces also occur inside cells, so they count only if nothing else will do.
    """
    width = _usual([len(row) for _, row in rows])
    headed = any(len(row) >= max(width - 1, 2) and _holds_names(row) for _, row in rows)
    cells = [cell for _, row in rows for cell in row[:50] if cell]
    numbers = sum(bool(NUMBER.fullmatch(cell)) for cell in cells)
    return width > 1, headed, delimiter != " ", numbers / max(len(cells), 1)


def _holds_names(cells: list[str]) -> bool:
    return not any(NUMBER.fullmatch(cell) or cell.lower() in MISSING for cell in cells if cell)


def _usual(counts: list[int]) -> int:
    return Counter(reversed(counts)).most_common(1)[0][0] if counts else 0


def _filled(cells: list[str]) -> int:
    return sum(map(bool, cells))


def _is_title(cells: list[str], later: list[Row], filled: int) -> bool:
    """Is this text above the header? Then a row of names must follow, so no data can be lost."""
    if all(NUMBER.fullmatch(cell) for cell in cells if cell):
        return False
    if _filled(cells) == 1 and filled > 2:
        return True
    if any(_holds_names(row) and _filled(row) > _filled(cells) for _, row in later[:1]):
        return True
    commented = cells[0].startswith("#") or _filled(cells) != filled
    return commented and any(
        _filled(row) >= filled - 1 and _holds_names(row) for _, row in later[:20]
    )


def _has_row_names(body: list[list[str]]) -> bool:
    """R's write.table gives row names no heading. They are text, or count upwards."""
    firsts = [cells[0] for cells in body]
    if all(cell.isascii() and cell.isdigit() and len(cell) < 12 for cell in firsts):
        return list(map(int, firsts)) == sorted(set(map(int, firsts)))
    return not any(map(NUMBER.fullmatch, firsts))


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
    for _, cells in _rows([last], sheet.delimiter):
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
