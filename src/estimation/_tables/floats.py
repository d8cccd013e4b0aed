"""Turn whatever holds a user's numbers into finite float64, or say why it cannot be done.

Float64 data is not copied, so nothing may write to the arrays that these functions return.
"""

from collections import Counter
from datetime import date, time, timedelta
from decimal import Decimal
from math import inf, isfinite
from numbers import Real
from typing import Any, NoReturn

import numpy as np

from estimation._tables.frames import Cells, cells_of, only_column
from estimation._tables.labels import Array as Array
from estimation._tables.labels import describe, index_of, is_pandas, locate
from estimation._tables.text import AS_DATES, is_missing, quote, refuse_disguised

REAL_KINDS = "biuf"  # NumPy's codes for boolean, signed, unsigned and floating types

_TIMES = (date, time, timedelta, np.datetime64, np.timedelta64)


def as_array(values: Any, name: str) -> Array:
    """Return finite float64 values of any shape."""
    return numbers_of(cells_of(values, name), values, name)


def check_column(values: Any, name: str = "y") -> Array:
    """Return one column of numbers as a 1-D array. A lone number is a column of length 1."""
    values = only_column(values, name)
    return flat(as_array(values, describe(values, name)), name)


def flat(cells: Cells, name: str) -> Cells:
    """Return the cells of one column in one dimension."""
    if cells.shape[1:] not in ((), (1,)):
        raise ValueError(f"{name} must be one column, but it has shape {cells.shape}. Select one.")
    return cells.reshape(-1)


def numbers_of(cells: Cells, values: Any, name: str) -> Array:
    """Return finite float64 from the cells of some values, whose labels go into any message."""
    if cells.size == 0:
        raise ValueError(f"{name} is empty. Give at least one value.")
    if cells.dtype.kind not in REAL_KINDS:
        _refuse_non_numbers(cells, values, name)
    try:
        numbers = cells.astype(np.float64, copy=False)
    except OverflowError:
        raise ValueError(f"{name} has a value too large for float64. Rescale it.") from None
    finite = np.isfinite(numbers)
    if np.count_nonzero(finite) < finite.size:
        if numbers.size > 1 and np.isnan(numbers).all():
            raise ValueError(f"{name} has nothing but missing values (NaN). Use another column.")
        first = int(finite.argmin())
        refuse(numbers.flat[first], name, locate(index_of(values), first, cells.shape))
    return numbers


def as_number(value: Any, name: str) -> float:
    """Return one finite number. A float32 keeps the decimal that it prints as."""
    if type(value) is float and isfinite(value):
        return value
    if value is None:
        raise ValueError(f"{name} must be a number, but it is None.")
    number = as_array(value, name)
    if number.ndim:
        raise ValueError(f"{name} must be one number, but it has shape {number.shape}.")
    return float(str(value)) if isinstance(value, np.floating) else float(number)


def as_count(value: Any, name: str, least: int = 0, most: float = inf) -> int:
    """Return a whole number between two limits."""
    number = as_number(value, name)
    if not (least <= number <= most and number.is_integer()):
        limits = f"at least {least}" if most == inf else f"from {least} to {most}"
        raise ValueError(f"{name} must be a whole number, {limits}, but it is {value}.")
    return int(value)


def as_positive(value: Any, name: str, or_zero: bool = False) -> float:
    """Return a number above 0."""
    number = as_number(value, name)
    if number < 0 or (number == 0 and not or_zero):
        rule = "must not be negative" if or_zero else "must be positive"
        raise ValueError(f"{name} {rule}, but it is {number:g}.")
    return number


def as_share(value: Any, name: str) -> float:
    """Return a number strictly between 0 and 1."""
    number = as_number(value, name)
    if not 0 < number < 1:
        raise ValueError(f"{name} must lie strictly between 0 and 1, but it is {number:g}.")
    return number


def refuse(value: Any, name: str, place: str) -> NoReturn:
    """Raise the error for a cell that is not a finite number."""
    if is_missing(value):
        cause = f"a missing value ({quote(value) if isinstance(value, str) else 'NaN'})"
        remedy = "Drop such rows, with .dropna() or drop_missing, or fill them in."
    elif isinstance(value, str | bytes):
        cause = f"text, {quote(value)},"
        remedy = "Give numbers. Only the features of a model may be categories."
    elif isinstance(value, _TIMES) or is_pandas(value, "Period"):
        cause, remedy = f"a date or time, {value},", AS_DATES
    elif isinstance(value, float | np.floating):
        cause = f"an infinite value, {value},"
        remedy = "Drop such rows, or look for a division by zero or a log of zero."
    elif hasattr(value, "toarray"):
        cause, remedy = "a sparse matrix", "Make it dense, with .toarray()."
    else:
        cause = f"a value of type {type(value).__name__}"
        remedy = "Give real numbers, in a list, an array or a Series."
    raise ValueError(f"{name} has {cause}{place}".rstrip(",") + f". {remedy}")


def refuse_any(bad: Cells, values: Any, name: str, problem: str) -> None:
    """Raise if any of the values is marked as bad, with the first one, its place and its column."""
    if not bad.any():
        return
    if is_pandas(values, "DataFrame") and bad.ndim == 2:
        j = int(bad.any(axis=0).argmax())
        values, bad = values.iloc[:, j], bad[:, j]
    first = int(bad.argmax())
    value, place = as_array(values, name).flat[first], locate(index_of(values), first, bad.shape)
    raise ValueError(f"{describe(values, name)} has {value:g}{place}, {problem}")


def _is_number(kind: type) -> bool:
    return issubclass(kind, Real | Decimal | np.bool_) and not issubclass(kind, _TIMES)


def _refuse_non_numbers(cells: Cells, values: Any, name: str) -> None:
    if all(map(_is_number, set(map(type, cells.flat)))):
        return
    every = list(cells.flat)

    def place(value: Any) -> str:
        first = next(i for i, cell in enumerate(every) if cell is value)
        return locate(index_of(values), first, cells.shape)

    culprit = next(cell for cell in every if not _is_number(type(cell)))
    if isinstance(culprit, str):
        present = (c for c in every if isinstance(c, str | Real) and not is_missing(c))
        refuse_disguised(Counter(present), name, place)
    refuse(culprit, name, place(culprit))
