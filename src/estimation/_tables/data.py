"""Everything that a fit is given, checked and lined up row by row."""

import reprlib
from dataclasses import dataclass, replace
from math import nan
from typing import TYPE_CHECKING, Any

import numpy as np

from estimation._exact.design import Design
from estimation._tables.categories import Coded, Codes, is_text
from estimation._tables.columns import Columns, learn
from estimation._tables.floats import check_column, flat, numbers_of, refuse, refuse_any
from estimation._tables.frames import cells_of, only_column
from estimation._tables.labels import (
    Array,
    Column,
    Index,
    common_index,
    describe,
    index_of,
    labeled,
    locate,
)
from estimation._tables.raw import Raw, common_length

if TYPE_CHECKING:
    from estimation.loss import Loss


COPIED = 2**16  # Up to so many entries, a copy of the data costs little beside a fit.
NO_COLUMNS = Columns((), given=False, intercept=True)


@dataclass(eq=False)
class Data:
    """The rows that count in a fit. Those of weight zero are set aside in ``removed``."""

    X: Array  # n × k, with no column for the intercept
    y: Array
    columns: Columns
    index: Index  # of y, for all the user's rows
    weights: Array | None = None  # positive, and not all equal
    groups: Codes | None = None  # numbered from 0
    kept: Codes | None = None  # the positions of these rows among the user's, if some are removed
    removed: "Data | None" = None
    event: str | None = None  # the label that counts as 1, if y was text
    borrowed: tuple[Any, ...] = ()  # not empty if X or y may still be the user's own memory

    @property
    def intercept(self) -> bool:
        """Whether the model has the term θ₀."""
        return self.columns.intercept

    @property
    def design(self) -> Design:
        """The features, as a solver takes them."""
        return Design(self.X, self.intercept, self.columns.eps)

    @property
    def row_weights(self) -> Array | None:
        """The weight of each of the user's rows, zeros included, or None if all count alike."""
        if self.weights is None and self.removed is None:
            return None
        return self.spread(np.ones(len(self.y)) if self.weights is None else self.weights, 0)

    def spread(self, values: Array, removed_values: Array | float = nan) -> Array:
        """Return a value for each of the user's rows, from those of the kept and the removed."""
        if self.removed is None:
            return values
        whole = np.empty(len(self.y) + len(self.removed.y))
        whole[self.kept], whole[self.removed.kept] = values, removed_values
        return whole

    def label(self, values: Array, removed_values: Array | float = nan) -> Column:
        """Return a value for each of the user's rows, in a Series if y was one."""
        return labeled(self.spread(values, removed_values), self.index)

    def place(self, row: int) -> str:
        """Say where a row is among the user's, as " at position 3 (label 'Sun')"."""
        position = row if self.kept is None else int(self.kept[row])
        return locate(self.index, position, (position + 1,))

    def detached(self) -> "Data":
        """Return a copy that later changes to the user's arrays cannot reach, however large."""
        return replace(self, X=self.X.copy("K"), y=self.y.copy(), borrowed=())


def check_data(
    X: Any,
    y: Any,
    weights: Any = None,
    groups: Any = None,
    loss: "Loss | None" = None,
    intercept: Any = True,
) -> Data:
    """Check a model's data, and that its rows belong together. X is None for the constant."""
    if np.ndim(intercept) or intercept not in (True, False):
        raise ValueError(f"intercept must be True or False, but it is {reprlib.repr(intercept)}.")
    for name, value in ("weights", weights), ("groups", groups):
        if isinstance(value, str):
            raise ValueError(f"{name} is a name. Give the column itself: table[{value!r}].")
    if X is None and not intercept:
        raise ValueError("With no X and no intercept there is nothing to fit. Give one of them.")
    raw, y = None if X is None else Raw.of(X, "X"), only_column(y, "y")
    (response, event), index = _response(y, loss), index_of(y)
    rows = {"y": (len(response), index)}
    w = codes = kept = None
    if weights is not None:
        w = _weights(weights := only_column(weights, "weights"))
        rows["weights"] = len(w), index_of(weights)
        kept = None if w.all() else np.flatnonzero(w)
    if groups is not None:
        codes = _groups(groups := only_column(groups, "groups"))
        rows["groups"] = len(codes), index_of(groups)

    matrix, columns = np.empty((len(response), 0)), NO_COLUMNS
    if raw is not None:
        rows = {"X": (raw.rows, raw.index), **rows}
        # A fault in a cell is reported first, unless the weights cannot even be lined up.
        same = w is not None and len(w) == raw.rows
        matrix, columns = learn(raw, bool(intercept), kept if same else None, w is not None)
    if len(rows) > 1:
        common_length({name: length for name, (length, _) in rows.items()})
        common_index({name: labels for name, (_, labels) in rows.items()})

    # A fit keeps its data for later, so it must not be changed under the fit.
    borrowed: tuple[Any, ...] = ()
    if matrix.size + len(response) <= COPIED:
        matrix, response = matrix.copy("K"), response.copy()
    else:  # While a second object shares the values, pandas 3 copies them before it writes.
        borrowed = tuple(None if index_of(v) is None else v.copy(deep=False) for v in (X, y))

    removed = None
    if w is not None and kept is not None:
        rest = np.flatnonzero(w == 0)
        removed = Data(matrix[rest], response[rest], columns, index, kept=rest)
        matrix, response, w = matrix[kept], response[kept], w[kept]
        codes = None if codes is None else _numbered(codes[kept])
    if w is not None and w.min() == w.max():
        w = None
    return Data(matrix, response, columns, index, w, codes, kept, removed, event, borrowed)


def check_table(X: Any, intercept: Any = True) -> Data:
    """Check features that come with no y."""
    return check_data(X, np.zeros(Raw.of(X, "X").rows), intercept=intercept)


def check_pair(x: Any, y: Any) -> tuple[Array, Array]:
    """Check two columns, and that their rows belong together."""
    x, y = only_column(x, "x"), only_column(y, "y")
    first, second = check_column(x, "x"), check_column(y, "y")
    common_length({"x": len(first), "y": len(second)})
    common_index({"x": index_of(x), "y": index_of(y)})
    return first, second


def _response(y: Any, loss: "Loss | None") -> tuple[Array, str | None]:
    """Return y as numbers. Under a loss for probabilities, the later of two labels counts as 1."""
    name = describe(y, "y")
    cells = flat(cells_of(y, name), "y")
    if loss is not None and loss.for_probabilities and is_text(cells):
        coded = Coded.of(cells, y, name)
        levels = coded.levels()
        if len(levels) != 2:
            raise ValueError(
                f"{name} must have two outcomes, but it has {len(levels)}, such as "
                f"{levels[-1]!r}. Say which one to predict: y == {levels[-1]!r}."
            )
        return coded.positions(levels).astype(np.float64), levels[1]
    response = numbers_of(cells, y, name)
    if loss is not None:
        loss.check(y, response, "y")
    return response, None


def _weights(weights: Any) -> Array:
    w = check_column(weights, "weights")
    refuse_any(w < 0, weights, "weights", "which is negative. Give each row 0 or more.")
    largest = w.max()
    if largest == 0:
        raise ValueError("The weights are all zero. Give at least one row a positive weight.")
    # Only their ratios matter, and a power of two changes none of those.
    return w.copy() if 1e-9 < largest < 1e9 else np.ldexp(w, -np.frexp(largest)[1])


def _groups(groups: Any) -> Codes:
    name = describe(groups, "groups")
    cells = flat(cells_of(groups, name), name)
    if cells.dtype.kind in "OUT":
        coded = Coded.of(cells, groups, name)
        coded.refuse_missing()
        coded.refuse_respelled()
        return coded.codes
    for first in np.flatnonzero(cells != cells)[:1]:
        refuse(None, name, locate(index_of(groups), first, cells.shape))
    return _numbered(cells)


def _numbered(cells: Any) -> Codes:
    """Number the distinct values in order of appearance, so that their spelling has no effect."""
    _, first, codes = np.unique(cells, return_index=True, return_inverse=True)
    return first.argsort().argsort()[codes]
