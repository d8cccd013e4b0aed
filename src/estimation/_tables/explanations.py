"""Put a solver's refusal, which knows columns only by position, into words that name them."""

import reprlib
from collections.abc import Iterator
from contextlib import contextmanager

from estimation._exact.errors import Collinear, Separated, TooFewRows
from estimation._tables.columns import Columns


@contextmanager
def explained(columns: Columns) -> Iterator[None]:
    """Raise any refusal within as a ValueError with the cause, the columns and a remedy."""
    try:
        yield
    except TooFewRows as error:
        raise ValueError(_too_few_rows(error, columns)) from None
    except Collinear as error:
        raise ValueError(_collinear(error, columns)) from None
    except Separated as error:
        raise ValueError(_separated(error, columns)) from None


def _too_few_rows(error: TooFewRows, columns: Columns) -> str:
    return (
        f"There are fewer rows ({error.rows}) than coefficients ({error.coefficients}) for the "
        f"columns {reprlib.repr(list(columns.names))}{' and the intercept' * columns.intercept}, "
        "so the fit is not determined. Add rows, drop columns, or give a penalty with ridge=."
    )


def _collinear(error: Collinear, columns: Columns) -> str:
    name = _names([error.column], columns)
    if error.constant is None and not error.others:
        return f"Column {name} is all zeros, so its coefficient is not determined. Drop it."
    if error.constant is not None and set(error.others) <= {error.constant}:
        return (
            f"Column {name} is constant, up to rounding, so it is collinear with "
            f"{_names([error.constant], columns)} and its coefficient is not determined. Drop it"
            + (", or pass intercept=False." if columns.intercept else ".")
        )
    source = columns.sources[error.column - columns.intercept]
    return (
        f"The columns are collinear: up to rounding, {name} is a linear function of "
        f"{_names(error.others, columns)}, so their coefficients are not determined. "
        f"Drop {source!r} or one of the others. (In place of indicators, pass the text column "
        "itself. Center a column before taking high powers of it.)"
    )


def _separated(error: Separated, columns: Columns) -> str:
    if columns.intercept and error.columns == [0]:
        return (
            "Every y is the same, so the log-odds grow without limit and the loss has no minimum. "
            "Give rows with both outcomes."
        )
    several = len(error.columns) > 1
    return (
        f"The loss has no minimum, because of separation: the column{'s' * several} "
        f"{_names(error.columns, columns)} separate{'s' * (not several)} the outcomes "
        + ("completely" if error.complete else "in some of the rows, and no row disagrees")
        + ", so larger coefficients always do better. Drop a column, merge rare categories, or "
        "give a penalty with ridge=."
    )


def _names(positions: list[int], columns: Columns) -> str:
    return ", ".join(
        "the intercept" if j < columns.intercept else repr(columns.coefficients[j])
        for j in positions
    )
