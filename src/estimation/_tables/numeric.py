"""Turn whatever holds a user's numbers into finite float64, or say why it cannot be done."""

import reprlib
from datetime import date, time, timedelta
from decimal import Decimal
from math import inf
from numbers import Real
from typing import Any, NoReturn

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Array = NDArray[np.float64]

REAL_KINDS = "biuf"  # NumPy's codes for boolean, signed, unsigned and floating types

_TIMES = (date, time, timedelta, np.datetime64, np.timedelta64, pd.Period)


def as_array(values: Any, name: str) -> Array:
    """Return finite float64 values of any shape. A float64 array is not copied."""
    array = _unwrap(values, name)
    if array.size == 0:
        raise ValueError(f"{name} is empty. Give at least one value.")
    if array.dtype.kind not in REAL_KINDS:
        _refuse_non_numbers(array, values, name)
    try:
        numbers = array.astype(np.float64, copy=False)
    except OverflowError:
        raise ValueError(f"{name} has a value too large for float64. Rescale it.") from None
    finite = np.isfinite(numbers)
    if not finite.all():
        first = int(finite.argmin())
        _refuse(numbers.flat[first], name, locate(values, first, array.shape))
    return numbers


def as_number(value: Any, name: str) -> float:
    """Return one finite number. A float32 keeps the decimal that it prints as."""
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


def locate(values: Any, flat: int, shape: tuple[int, ...]) -> str:
    """Say where an element is, as " at position 3 (label 'Sun')", or "" for a lone number."""
    if not shape:
        return ""
    row, *others = (int(i) for i in np.unravel_index(flat, shape))
    place = f" at position {(row, *others) if others else row}"
    if isinstance(values, pd.Series | pd.DataFrame):
        label = values.index[row : row + 1].tolist()[0]
        place += f" (label {label!r})"
    return place


def _unwrap(values: Any, name: str) -> NDArray[Any]:
    if isinstance(values, np.ma.MaskedArray) and np.ma.is_masked(values):
        first = int(np.ma.getmaskarray(values).argmax())
        _refuse(None, name, locate(values, first, values.shape))
    if isinstance(values, pd.Series):
        return values.to_numpy()
    try:
        array = np.asarray(values)
    except ValueError:
        raise ValueError(f"{name} has rows of different lengths. Make them equal.") from None
    # NumPy turns the whole of [1, "two"] into text, which would put the blame on the 1.
    return np.asarray(values, dtype=object) if array.dtype.kind in "SU" else array


def _is_number(kind: type) -> bool:
    return issubclass(kind, Real | Decimal | np.bool_) and not issubclass(kind, _TIMES)


def _refuse_non_numbers(array: NDArray[Any], values: Any, name: str) -> None:
    if not all(map(_is_number, set(map(type, array.flat)))):
        first = next(i for i, value in enumerate(array.flat) if not _is_number(type(value)))
        if isinstance(array.flat[first], str):
            _refuse_stray_word(array, values, name)
        _refuse(array.flat[first], name, locate(values, first, array.shape))


def _refuse_stray_word(array: NDArray[Any], values: Any, name: str) -> None:
    """One word makes a whole column of numerals text. Blame the word, not the first numeral."""
    cells = pd.Series(array.ravel(), dtype=object)
    numerals = pd.to_numeric(cells, errors="coerce").notna()
    words = cells[~numerals & cells.map(lambda cell: isinstance(cell, str))]
    if 0 < len(words) < numerals.sum():
        raise ValueError(
            f"{name} has text, {reprlib.repr(words.iloc[0])},"
            f"{locate(values, words.index[0], array.shape)}, among numbers. Correct it, or "
            'make such words missing values with pd.to_numeric(..., errors="coerce").'
        )


def _refuse(value: Any, name: str, place: str) -> NoReturn:
    if pd.isna(value) is True or pd.isna(value) is np.True_:
        cause = "a missing value (NaN)"
        remedy = "Drop such rows, for example with .dropna(), or fill them in."
    elif isinstance(value, str | bytes):
        cause = f"text, {reprlib.repr(value)},"
        remedy = (
            "Convert numerals with pd.to_numeric, dates with pd.to_datetime, "
            "or categories to indicators with pd.get_dummies(..., drop_first=True)."
        )
    elif isinstance(value, _TIMES):
        cause = f"a date or time, {value},"
        remedy = "Convert it to a number, for example (dates - dates.min()) / pd.Timedelta(days=1)."
    elif isinstance(value, float):
        cause = f"an infinite value, {value},"
        remedy = "Drop such rows, or look for a division by zero or a log of zero."
    else:
        cause = f"a value of type {type(value).__name__}"
        remedy = "Give real numbers, in a list, an array or a Series."
    raise ValueError(f"{name} has {cause}{place}".rstrip(",") + f". {remedy}")
