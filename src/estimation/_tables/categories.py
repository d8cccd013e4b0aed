"""Columns of text: find their categories, and refuse those that only look like categories."""

import difflib
import reprlib
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from estimation._tables.floats import numbers_of, refuse
from estimation._tables.frames import Cells, declared_order
from estimation._tables.labels import index_of, is_pandas, locate
from estimation._tables.text import FEW, is_missing, quote, refuse_disguised

Codes = NDArray[np.intp]


@dataclass(frozen=True, eq=False)
class Coded:
    """A column as its distinct values, in order of appearance, and the number of each row's."""

    values: list[Any]
    codes: Codes
    column: Any
    name: str

    @classmethod
    def of(cls, cells: Cells, column: Any, name: str) -> "Coded":
        """Number the distinct cells, missing ones included."""
        if (
            is_pandas(column, "Series")
            and column.dtype != object
            and len(cells) == len(column) > 1000
        ):
            # pandas can number its own text far faster. Then only one row of each kind is read.
            codes, distinct = column.factorize(use_na_sentinel=False)
            first = np.maximum.accumulate(codes).searchsorted(np.arange(len(distinct)))
            few = cls.of(cells[first], None, name)
            return cls(few.values, few.codes[codes], column, name)
        rows = cells.tolist()
        try:
            distinct = dict.fromkeys(rows)
        except TypeError:  # a list or the like in a cell
            numbers_of(cells, column, name)
            raise
        values: dict[Any, int] = {}
        numbers = {cell: values.setdefault(_composed(cell), len(values)) for cell in distinct}
        codes = np.fromiter(map(numbers.__getitem__, rows), np.intp, len(rows))
        return cls(list(values), codes, column, name)

    def place(self, value: Any) -> str:
        """Say where a value first occurs."""
        code = next(code for code, other in enumerate(self.values) if other is value)
        return locate(index_of(self.column), int((self.codes == code).argmax()), self.codes.shape)

    def refuse_missing(self) -> None:
        """Raise if a row has no value."""
        for value in filter(is_missing, self.values):
            refuse(value, self.name, self.place(value))

    def refuse_respelled(self) -> None:
        """Raise if two values differ only by case or spaces."""
        first: dict[Any, Any] = {}
        for value in self.values:
            if isinstance(value, str) and (twin := first.setdefault(_bare(value), value)) != value:
                raise ValueError(
                    f"{self.name} has both {quote(twin)} and {quote(value)},{self.place(value)}, "
                    "which differ only by case or spaces, or by a stray mark. Spell them alike, "
                    "for example with .str.strip().str.lower(), or rename one."
                )

    def levels(self, kept: Codes | None = None) -> tuple[str, ...]:
        """Return the categories of the kept rows: in their declared order, or else sorted."""
        counts = np.bincount(self.codes).tolist()
        present = {v: n for v, n in zip(self.values, counts, strict=True) if not is_missing(v)}
        refuse_disguised(present, self.name, self.place)
        self.refuse_missing()
        self.refuse_respelled()
        used = self.values if kept is None else [self.values[j] for j in set(self.codes[kept])]
        rank = {level: j for j, level in enumerate(declared_order(self.column))}
        return tuple(sorted(map(str, used), key=lambda level: (rank.get(level, 0), level)))

    def refuse_identifiers(self, weighted: bool) -> None:
        """Raise if most rows are alone in their category. A short table of counts may be so."""
        alone, n = np.flatnonzero(np.bincount(self.codes) == 1), len(self.codes)
        if 2 * len(alone) > n and (len(alone) > FEW or (len(alone) == n > 1 and not weighted)):
            raise ValueError(
                f"{self.name} looks like a column of identifiers: {len(alone)} of its {n} rows "
                f"have a value of their own, such as {quote(self.values[alone[0]])}, which can "
                "say nothing about a new row. Drop the column, or merge its values into groups."
            )

    def positions(self, levels: Sequence[str]) -> Codes:
        """Return the position of each row's value among the levels, or −1."""
        position = {level: j for j, level in enumerate(levels)}
        return np.array([position.get(value, -1) for value in self.values], np.intp)[self.codes]

    def refuse_unseen(self, levels: Sequence[str]) -> None:
        """Raise if a value is not among the levels."""
        self.refuse_missing()
        known = set(levels)
        for value in self.values:
            if value not in known:
                spelled = {_bare(level): level for level in levels}
                near = difflib.get_close_matches(_bare(str(value)), spelled, 1, 0.75)
                raise ValueError(
                    f"{self.name} has the category {quote(value)}{self.place(value)}, which the "
                    f"fit has not seen. It knows {reprlib.repr(list(levels))}. "
                    + (f"Did you mean {spelled[near[0]]!r}? " if near else "")
                    + "Use one of those, drop the row, or fit again to data that includes it."
                )


def is_text(cells: Cells) -> bool:
    """Say whether any cell holds text."""
    if cells.dtype.kind == "O":
        return any(isinstance(cell, str) for cell in cells.flat)
    return cells.dtype.kind in "UT" and cells.size > 0


def _composed(cell: Any) -> Any:
    """Return text in one of Unicode's two ways to write an accent, which mean the same."""
    return unicodedata.normalize("NFC", cell) if isinstance(cell, str) else cell


def _bare(text: str) -> str:
    """Return text without its case, its spaces, a final period, or marks that do not print."""
    letters = "".join(unicodedata.normalize("NFKC", text).casefold().split())
    visible = letters if letters.isprintable() else "".join(filter(str.isprintable, letters))
    return visible.removesuffix(".")
