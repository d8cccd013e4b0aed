"""Loss curves and loss surfaces, beside broadcasting in chunks."""

import math
from collections.abc import Iterator
from functools import partial

import numpy as np

from benchmarks.plain import COUNTS, FORMULAS, LOSSES, sample
from benchmarks.problems import regression
from benchmarks.tables import Comparison, table
from estimation import average_loss, loss_surface
from estimation._exact.arrays import Array

CHUNK = 2**16  # residuals at a time, which is about the quickest for broadcasting


def run() -> Iterator[Comparison | str]:
    yield _curves()
    yield _accuracy()
    yield _surfaces()


def _broadcast(thetas: Array, y: Array, loss: str) -> Array:
    """Return the curve, in chunks of θs and of points that stay in the processor's cache."""
    total, step = np.zeros(len(thetas)), max(1, CHUNK // len(y))
    for i in range(0, len(thetas), step):
        for j in range(0, len(y), CHUNK):
            residuals = y[j : j + CHUNK] - thetas[i : i + step, np.newaxis]
            total[i : i + step] += FORMULAS[loss](residuals).sum(axis=1)
    return total / len(y)


def _curves() -> Comparison:
    comparison = Comparison("`average_loss` at 1,000 θs")
    thetas = np.linspace(5, 25, 1000)
    for n in 244, 10**5:
        y = sample(n)
        for name, loss in LOSSES.items():
            peers = {"chunked broadcasting": partial(_broadcast, thetas, y, name)}
            ours = partial(average_loss, thetas, y, loss)
            comparison.add(f"{COUNTS[n]} points, {name}", ours, peers)
    return comparison


def _accuracy() -> str:
    y, thetas = sample(10**6), np.linspace(5, 25, 1000)
    cases = {
        "as drawn": (thetas, y),
        "offset by 10¹²": (thetas + 1e12, y + 1e12),
        "one outlier at −10¹⁵": (thetas, np.append(y, -1e15)),
    }
    rows = [[case, *(_error(*data, name) for name in LOSSES)] for case, data in cases.items()]
    note = "The largest relative error at 5 of the θs, against `math.fsum` of the losses."
    return table("`average_loss`: error at 10⁶ points", ["Data", *LOSSES], rows, note)


def _error(thetas: Array, y: Array, loss: str) -> str:
    ours = average_loss(thetas, y, LOSSES[loss])[::249]
    exact = [math.fsum(FORMULAS[loss](y - theta)) / len(y) for theta in thetas[::249]]
    return f"{np.abs(ours / exact - 1).max():.0e}"


def _surfaces() -> Comparison:
    comparison = Comparison("`loss_surface` on a 100 × 100 grid")
    grid = np.linspace(-3, 3, 100)
    for n in 244, 10**4:
        X, y = regression(n, 2, correlated=False)
        x = X[:, 0]
        for name, loss in LOSSES.items():

            def plain(x: Array = x, y: Array = y, name: str = name) -> Array:
                return np.array([_broadcast(grid, y - slope * x, name) for slope in grid])

            ours = partial(loss_surface, grid, grid, x, y, loss)
            comparison.add(f"{COUNTS[n]} points, {name}", ours, {"chunked broadcasting": plain})
    return comparison
