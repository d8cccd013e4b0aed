"""Adding a feature never raises the least average loss.

Both minimums are found by brute force in exact fractions, under squared, absolute and pinball loss,
and under zero–one loss, which is not convex. The added column may be collinear with the others.
"""

from fractions import Fraction

from hypothesis import assume, example, given
from results.exact import (
    close_to,
    exact,
    floats,
    full_rank,
    least_risk,
    pinball,
    squared,
    tables,
    zero_one,
)

from estimation import Quantile, Squared, fit_linear


@given(table=tables(min_columns=2))
@example(table=(exact([[0, 1]]), exact([3])))
@example(table=(exact([[1, 2], [1, 2]]), exact([3, 4])))
@example(table=(exact([[1, 0], [1, 1], [1, 2]]), exact([5, 5, 5])))
def test_nested_models(table):
    B, y = table
    for loss in squared, abs, pinball(Fraction(9, 10)), zero_one:
        least = least_risk(loss, B, y)
        for A in B[:, :1], B[:, 1:]:
            assert least <= least_risk(loss, A, y)


@given(table=tables(min_columns=2))
def test_package_agrees(table):
    B, y = table
    assume(full_rank(B))
    for loss, formula in (Squared(), squared), (Quantile(0.9), pinball(Fraction(9, 10))):
        for X in B, B[:, 1:]:
            fit = fit_linear(floats(X), floats(y), loss, intercept=False)
            assert fit.average_loss == close_to(least_risk(formula, X, y))
