"""A line that minimizes the MSE has Σe = 0 and Σxe = 0.

Nothing here projects or differentiates, since either would assume the result. The minimum is read
off from the MSE's own heights, in exact fractions. When all the x are equal many lines tie, and
several are tried.
"""

from hypothesis import example, given
from results.exact import close_to, exact, floats, numbers, pairs, risk, squared, varied_pairs

from estimation import fit_linear


def lowest(parabola, if_level):
    """Return where a parabola is lowest, from three of its heights."""
    left, middle, right = parabola(-1), parabola(0), parabola(1)
    bend = left - 2 * middle + right
    return (left - right) / (2 * bend) if bend else if_level


def minimize_mse(x, y, tilt=0):
    def mse(intercept, slope):
        return risk(squared, y, intercept + slope * x)

    def best_intercept(slope):
        return lowest(lambda intercept: mse(intercept, slope), None)

    slope = lowest(lambda slope: mse(best_intercept(slope), slope), tilt)
    return best_intercept(slope), slope


@given(data=pairs, tilt=numbers, a=numbers, b=numbers)
@example(data=exact([[2], [5]]), tilt=1, a=0, b=1)
@example(data=exact([[0, 1], [5, 2]]), tilt=1, a=5, b=-2)
@example(data=exact([[3, 3, 3], [1, 2, 6]]), tilt=-4, a=0, b=1)
@example(data=exact([[1, 2, 6], [3, 3, 3]]), tilt=1, a=3, b=1)
def test_residual_balance(data, tilt, a, b):
    x, y = data
    intercept, slope = minimize_mse(x, y, tilt)
    assert risk(squared, y, intercept + slope * x) <= risk(squared, y, a + b * x)
    e = y - intercept - slope * x
    assert sum(e) == 0
    assert sum(x * e) == 0


@given(data=varied_pairs)
def test_package_agrees(data):
    x, y = data
    intercept, slope = minimize_mse(x, y)
    assert fit_linear(floats(x), floats(y)).residuals == close_to(y - intercept - slope * x)
