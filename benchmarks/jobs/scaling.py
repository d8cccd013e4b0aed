"""How a regression's time and memory grow with the number of rows."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from benchmarks.measuring import measure
from benchmarks.problems import regression
from benchmarks.tables import figure, table
from estimation import Absolute, Huber, Quantile, Squared, fit_linear


def run() -> Iterator[str]:
    data = [regression(10**power, 10, correlated=True) for power in (4, 5, 6)]
    size = sum(part.nbytes for part in data[2])
    rows = []
    for loss in (Squared(), Absolute(), Quantile(0.9), Huber(1.35)):
        results = [measure(partial(fit_linear, X, y, loss)) for X, y in data]
        growth = [f"{figure(b.seconds / a.seconds)}×" for a, b in pairwise(results)]
        rows.append([loss.name, *growth, f"{figure(results[2].peak / size)}×"])
    header = [
        "Loss",
        "Time, 10⁵ ÷ 10⁴ rows",
        "Time, 10⁶ ÷ 10⁵ rows",
        "Peak memory ÷ input, 10⁶ rows",
    ]
    yield table(
        "Growth with the number of rows", header, rows, "Correlated arrays, 10 coefficients."
    )
