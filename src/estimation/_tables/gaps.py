"""Rows with gaps. No fit drops one by itself, since a gap can say something about the row."""

from typing import Any

import numpy as np

from estimation._tables.raw import Raw
from estimation._tables.text import is_missing


def drop_missing(table: Any) -> dict[Any, Any]:
    """Return the rows that have a value in every column, as a dict of arrays.

    This does without pandas what ``dropna`` does with it. Leaving rows out is harmless only if
    their gaps have nothing to do with y.

    Parameters
    ----------
    table
        A dict of columns, or any other table.

    Examples
    --------
    >>> drop_missing({"x": [1.5, np.nan, 3.5], "day": ["Sat", "Sun", None]})["x"]
    array([1.5])
    """
    raw = Raw.of(table, "The table")
    gaps = [list(map(is_missing, c)) if c.dtype.kind in "OUT" else c != c for c in raw.cells]
    complete = ~np.any(gaps, axis=0)
    return {name: cells[complete] for name, cells in zip(raw.names, raw.cells, strict=True)}
