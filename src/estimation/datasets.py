"""The book's three tables. They ship with the package, and each call returns a fresh copy."""

from importlib.resources import files

import pandas as pd

__all__ = ["anscombe", "dugongs", "tips"]


def tips() -> pd.DataFrame:
    """Return one waiter's record of 244 tables (Bryant and Smith, 1995).

    The columns are ``total_bill`` and ``tip`` in dollars, the ``sex`` of the person who paid,
    ``smoker``, ``day``, ``time``, the ``size`` of the party, and ``pct_tip``, which is
    100 · tip / bill.

    Examples
    --------
    >>> tips()[["total_bill", "tip", "pct_tip"]].head(2)
       total_bill   tip    pct_tip
    0       16.99  1.01   5.944673
    1       10.34  1.66  16.054159
    """
    table = _read("tips")
    return table.assign(pct_tip=100 * table["tip"] / table["total_bill"])


def dugongs() -> pd.DataFrame:
    """Return the ``length`` in meters and the ``age`` in years of 27 dugongs.

    Examples
    --------
    >>> dugongs().head(2)
       length  age
    0    1.77  1.5
    1    1.80  1.0
    """
    return _read("dugongs").rename(columns=str.lower)


def anscombe() -> pd.DataFrame:
    """Return Anscombe's quartet (1973): 11 points ``x``, ``y`` in each ``dataset``, I to IV.

    Examples
    --------
    >>> anscombe().head(2)
      dataset     x     y
    0       I  10.0  8.04
    1       I   8.0  6.95
    """
    return _read("anscombe")


def _read(name: str) -> pd.DataFrame:
    with (files("estimation") / "data" / f"{name}.csv").open("rb") as file:
        return pd.read_csv(file)
