"""With an intercept, total = explained + residual, and R² is the squared correlation of y and ŷ.

The fits are by Gram–Schmidt in exact fractions, for columns of any rank.
"""

import numpy as np
from hypothesis import assume, example, given
from results.exact import (
    close_to,
    exact,
    floats,
    full_rank,
    least_squares,
    mean,
    tables,
    variance,
)

from estimation import fit_linear


def with_intercept(features):
    return np.column_stack([exact([1] * len(features)), features])


def sums(X, y):
    fitted = X @ least_squares(X, y)
    return [sum(part**2) for part in (y - mean(y), fitted - mean(y), y - fitted)]


@given(table=tables())
@example(table=(exact([[0], [1], [2]]), exact([1, 5, 3])))
@example(table=(exact([[0], [1], [2]]), exact([1, 5, 1])))
def test_sums_of_squares(table):
    X, y = with_intercept(table[0]), table[1]
    total, explained, residual = sums(X, y)
    assert total == explained + residual

    fitted = X @ least_squares(X, y)
    if variance(y) and variance(fitted):
        covariance = mean(y * fitted) - mean(y) * mean(fitted)
        assert 1 - residual / total == covariance**2 / (variance(y) * variance(fitted))


def test_the_intercept_is_needed():
    total, explained, residual = sums(exact([[0], [1], [2]]), exact([1, 5, 3]))
    assert total != explained + residual


@given(table=tables())
def test_package_agrees(table):
    X, y = with_intercept(table[0]), table[1]
    assume(full_rank(X) and variance(y))
    total, explained, _ = sums(X, y)
    assert fit_linear(floats(table[0]), floats(y)).r_squared == close_to(explained / total)
