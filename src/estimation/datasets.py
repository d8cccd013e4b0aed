"""The book's tables. They ship with the package, and each call returns a fresh copy.

Each is a pandas DataFrame. With ``as_frame=False`` it is a dict of arrays, which needs no pandas.
"""

import csv
from importlib.resources import files
from typing import Any

import numpy as np

__all__ = ["anscombe", "dugongs", "flights", "newcomb", "penguins", "seattle", "stars", "tips"]

_GAPS = {"", "NA"}


def tips(as_frame: bool = True) -> Any:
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
    >>> tips(as_frame=False)["tip"][:2]
    array([1.01, 1.66])
    """
    table = _read("tips", as_frame, sex=str, smoker=str, day=str, time=str, size=np.int64)
    table["pct_tip"] = 100 * table["tip"] / table["total_bill"]
    return table


def dugongs(as_frame: bool = True) -> Any:
    """Return the ``length`` in meters and the ``age`` in years of 27 dugongs.

    Examples
    --------
    >>> dugongs().head(2)
       length  age
    0    1.77  1.5
    1    1.80  1.0
    """
    return _read("dugongs", as_frame)


def anscombe(as_frame: bool = True) -> Any:
    """Return Anscombe's quartet (1973): 11 points ``x``, ``y`` in each ``dataset``, I to IV.

    Examples
    --------
    >>> anscombe().head(2)
      dataset     x     y
    0       I  10.0  8.04
    1       I   8.0  6.95
    """
    return _read("anscombe", as_frame, dataset=str)


def penguins(as_frame: bool = True, complete: bool = False) -> Any:
    """Return measurements of 344 Antarctic penguins (Gorman, Williams and Fraser, 2014).

    The columns are ``species``, ``island``, ``bill_length_mm``, ``bill_depth_mm``,
    ``flipper_length_mm``, ``body_mass_g``, ``sex`` and ``year``. Eleven birds have no recorded
    sex, and two of those have no measurements. With ``complete=True`` they are left out.

    Examples
    --------
    >>> len(penguins()), len(penguins(complete=True))
    (344, 333)
    """
    return _read("penguins", as_frame, complete, species=str, island=str, sex=str, year=np.int64)


def newcomb(as_frame: bool = True) -> Any:
    """Return Newcomb's 66 timings of light from 1882 (Stigler, 1977).

    The one column, ``deviation``, is the time in nanoseconds beyond 24,800. The rows are not in
    the order of measurement.

    Examples
    --------
    >>> newcomb(as_frame=False)["deviation"][:3].tolist()
    [28, -44, 29]
    """
    return _read("newcomb", as_frame, deviation=np.int64)


def stars(as_frame: bool = True) -> Any:
    """Return 47 stars of the cluster CYG OB1 (Rousseeuw and Leroy, 1987).

    The columns are the logs of the temperature at the surface, ``log_temperature``, and of the
    light given off, ``log_light``.

    Examples
    --------
    >>> stars().head(2)
       log_temperature  log_light
    0             4.37       5.23
    1             4.56       5.74
    """
    return _read("stars", as_frame)


def seattle(as_frame: bool = True) -> Any:
    """Return Seattle's weather on each of the 1,461 days from 2012 to 2015 (NOAA).

    The columns are the ``date``, ``precipitation`` in millimeters, ``temp_max`` and ``temp_min``
    in °C, and ``wind`` in meters a second.

    Examples
    --------
    >>> seattle().head(2)
            date  precipitation  temp_max  temp_min  wind
    0 2012-01-01            0.0      12.8       5.0   4.7
    1 2012-01-02           10.9      10.6       2.8   4.5
    """
    return _read("seattle", as_frame, date="datetime64[D]")


def flights(as_frame: bool = True) -> Any:
    """Return 2013's 8,857 flights from LaGuardia to O'Hare (Bureau of Transportation Statistics).

    The columns are the ``date``, the scheduled ``hour`` of departure, the ``carrier``, and the
    ``departure_delay`` and ``arrival_delay`` in minutes. For 350 flights the arrival delay is
    missing (NaN).

    Examples
    --------
    >>> flights().head(2)
            date  hour carrier  departure_delay  arrival_delay
    0 2013-01-01     6      AA             -2.0            8.0
    1 2013-01-01     6      AA             -1.0           14.0
    """
    return _read("flights", as_frame, date="datetime64[D]", hour=np.int64, carrier=str)


def _read(name: str, as_frame: bool, complete: bool = False, **kinds: Any) -> Any:
    """Read a table whose columns are floats, unless another kind is named."""
    text = (files("estimation") / "data" / f"{name}.csv").read_text(encoding="utf-8")
    header, *rows = csv.reader(text.splitlines())
    if complete:
        rows = [row for row in rows if _GAPS.isdisjoint(row)]
    table = {}
    for column, cells in zip(map(str.lower, header), zip(*rows, strict=True), strict=True):
        kind, values = kinds.get(column, float), [None if c in _GAPS else c for c in cells]
        table[column] = np.array(values, dtype=object if kind is str and None in values else kind)
    if not as_frame:
        return table
    import pandas as pd

    return pd.DataFrame(table)
