"""One line minimizes the MSE. Its slope is r·σy/σx, and it passes through the point of averages.

SymPy keeps the square roots in r and the SDs exact. The formulas must give the line that
Gram–Schmidt finds. Moving from it by (u, v) must add a positive definite form in u and v to the
MSE, so that every other line is worse.
"""

import sympy
from hypothesis import example, given
from results.exact import best_line, close_to, exact, floats, mean, variance, varied_pairs

from estimation import fit_linear


@given(data=varied_pairs)
@example(data=exact([[0, 1], [5, 2]]))
@example(data=exact([[-1, 0, 1], [1, 0, 1]]))
@example(data=exact([[8, 8, 8, 19], [5, 7, 7, 12]]))
def test_least_squares_line(data):
    x, y = data
    sd_x, sd_y = sympy.sqrt(variance(x)), sympy.sqrt(variance(y))
    r = mean((x - mean(x)) * (y - mean(y))) / (sd_x * sd_y)
    slope = r * sd_y / sd_x
    intercept = mean(y) - slope * mean(x)
    assert [intercept, slope] == list(best_line(x, y))

    _, u, v = sympy.ring("u, v", sympy.QQ)
    mse = mean([(b - (u + intercept) - (v + slope) * a) ** 2 for a, b in data.T])
    assert mse.coeff(u) == mse.coeff(v) == 0
    assert mse.coeff(u**2) > 0
    assert mse.coeff(u * v) ** 2 < 4 * mse.coeff(u**2) * mse.coeff(v**2)


@given(data=varied_pairs)
def test_package_agrees(data):
    assert fit_linear(*floats(data)).theta.to_numpy() == close_to(best_line(*data))
