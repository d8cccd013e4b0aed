"""|r| ≤ 1, the least squares line has RMSE σy·√(1 − r²), and its fitted values have SD |r|·σy.

The line is found by Gram–Schmidt. No side of any of these is negative, so their squares are
compared, in exact fractions. The examples have r = −1, r = 1 and r = 0.
"""

import numpy as np
from hypothesis import example, given
from results.exact import (
    best_line,
    close_to,
    exact,
    floats,
    mean,
    risk,
    squared,
    variance,
    varied_pairs,
)

from estimation import correlation, fit_linear


def r_squared(x, y):
    return mean((x - mean(x)) * (y - mean(y))) ** 2 / (variance(x) * variance(y))


@given(data=varied_pairs)
@example(data=exact([[0, 1], [5, 2]]))
@example(data=exact([[1, 1, 4], [3, 3, 9]]))
@example(data=exact([[-1, 0, 1], [1, 0, 1]]))
def test_rmse_and_correlation(data):
    x, y = data
    intercept, slope = best_line(x, y)
    fitted = intercept + slope * x
    assert r_squared(x, y) <= 1
    assert risk(squared, y, fitted) == variance(y) * (1 - r_squared(x, y))
    assert variance(fitted) == r_squared(x, y) * variance(y)


@given(data=varied_pairs)
def test_package_agrees(data):
    x, y = data
    r = np.sign(best_line(x, y)[1]) * r_squared(x, y) ** 0.5
    assert correlation(*floats(data)) == close_to(r)
    assert fit_linear(*floats(data)).rmse == close_to((variance(y) * (1 - r_squared(x, y))) ** 0.5)
