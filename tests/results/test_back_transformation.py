"""The geometric mean is at most the mean, and the smearing factor is at least 1.

The logarithms of the data are exact fractions, and so are the fits to them, which are found by
brute force and by Gram–Schmidt. SymPy keeps their exponentials exact, and decides each inequality.
"""

from math import prod

import sympy
from hypothesis import example, given
from results.exact import (
    best_line,
    close_to,
    exact,
    floats,
    mean,
    minimizers,
    pairs,
    squared,
    varied_pairs,
)

from estimation import fit_linear, smearing_factor


def exp(values):
    return [sympy.exp(value) for value in values]


@given(data=pairs)
@example(data=exact([[2], [5]]))
@example(data=exact([[0, 1], [0, 4]]))
@example(data=exact([[1, 2, 6], [3, 3, 3]]))
@example(data=exact([[3, 3, 3], [1, 2, 6]]))
def test_back_transformation(data):
    x, log_y = data
    y, m = exp(log_y), mean(log_y)
    assert minimizers(squared, log_y) == (m, m)
    assert sympy.exp(m) == sympy.root(prod(y), len(y))
    assert sympy.sign(mean(y) - sympy.exp(m)) == (0 if len(set(y)) == 1 else 1)

    intercept, slope = best_line(x, log_y)
    fitted = intercept + slope * x
    e = log_y - fitted
    S = mean(exp(e))
    assert mean([observed / back for observed, back in zip(y, exp(fitted), strict=True)]) == S
    assert sympy.sign(S - 1) == (1 if any(e) else 0)


@given(data=varied_pairs)
def test_package_agrees(data):
    x, log_y = data
    intercept, slope = best_line(x, log_y)
    S = mean(exp(log_y - intercept - slope * x))
    assert smearing_factor(fit_linear(*floats(data))) == close_to(S)
