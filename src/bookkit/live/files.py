"""A table from the reader's own disk."""

import csv
import io
from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray

Table = dict[str, NDArray[Any]]

MISSING = {"", "NA", "N/A", "NaN", "nan"}

# The bytes of the file that the reader chose for the cell that is running. The page sets it.
chosen: bytes | None = None


class _Columns(Table):
    def __missing__(self, name: str) -> NoReturn:
        raise KeyError(f"your file has no column {name!r}. It has: {', '.join(self)}")


def chosen_csv(otherwise: Table) -> Table:
    """Return the columns of the CSV file chosen in the page or, until there is one, another table.

    The first row names the columns, and one with no name is left out. A column of numerals
    becomes floats, with NaN in its gaps.
    """
    if chosen is None:
        return otherwise
    try:
        text = chosen.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise ValueError('the file is not UTF-8 text. Save it as "CSV UTF-8"') from None
    reader = csv.reader(io.StringIO(text, newline=""), skipinitialspace=True)
    rows = [(reader.line_num, [cell.strip() for cell in row]) for row in reader if any(row)]
    if len(rows) < 2:
        raise ValueError("the file needs a row of column names, and data below it")
    names, *records = (row for _, row in rows)
    if len(names) == 1 and {";", "\t"} & set(names[0]):
        raise ValueError("the file's columns must be separated by commas, not semicolons or tabs")
    if repeated := [name for name in names if name and names.count(name) > 1]:
        raise ValueError(f"the file has more than one column named {repeated[0]!r}")
    for line, row in rows:
        if len(row) != len(names):
            raise ValueError(f"line {line} has {len(row)} values for {len(names)} columns")
    columns = zip(names, zip(*records, strict=True), strict=True)
    return _Columns({name: _column(cells) for name, cells in columns if name})


def _column(cells: tuple[str, ...]) -> NDArray[Any]:
    try:
        return np.array([np.nan if cell in MISSING else float(cell) for cell in cells])
    except ValueError:
        return np.array([None if cell in MISSING else cell for cell in cells], dtype=object)
