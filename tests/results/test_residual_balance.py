"""The residuals of a least squares line satisfy Σe = 0 and Σxe = 0.

The line is found by Gram–Schmidt, in exact fractions. When all the x are equal many lines tie, so
a second one is tried too.
"""

from hypothesis import example, given
from results.exact import best_line, close_to, exact, floats, numbers, pairs, varied_pairs

from estimation import fit_linear


@given(data=pairs, tilt=numbers)
@example(data=exact([[2], [5]]), tilt=1)
@example(data=exact([[0, 1], [5, 2]]), tilt=1)
@example(data=exact([[3, 3, 3], [1, 2, 6]]), tilt=-4)
@example(data=exact([[1, 2, 6], [3, 3, 3]]), tilt=1)
def test_residual_balance(data, tilt):
    x, y = data
    lines = [best_line(x, y)]
    if len(set(x)) == 1:
        lines.append(lines[0] + [-tilt * x[0], tilt])
    for intercept, slope in lines:
        e = y - intercept - slope * x
        assert sum(e) == 0
        assert sum(x * e) == 0


@given(data=varied_pairs)
def test_package_agrees(data):
    x, y = data
    intercept, slope = best_line(x, y)
    assert fit_linear(floats(x), floats(y)).residuals == close_to(y - intercept - slope * x)
