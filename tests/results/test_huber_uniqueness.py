"""The Huber estimate is unique, unless n is even and the middle gap is more than 2α.

A brute-force search in exact fractions finds every best constant. Each data set is tried with a
random α, and with α at half of its middle gap, just below that and just above.
"""

from fractions import Fraction

from hypothesis import given
from results.exact import (
    TINY,
    close_to,
    edge_samples,
    floats,
    huber,
    minimizers,
    positives,
    samples,
)

from estimation import Huber, fit_constant


@given(y=samples, random_alpha=positives)
@edge_samples(random_alpha=Fraction(1))
def test_huber_uniqueness(y, random_alpha):
    n = len(y)
    lower, upper = sorted(y)[n // 2 - 1], sorted(y)[n // 2]
    edge = [(upper - lower) / 2 + nudge for nudge in (-TINY, 0, TINY)] if upper > lower else []
    for alpha in random_alpha, *edge:
        low, high = minimizers(huber(alpha), y, alpha)
        if n % 2 == 0 and upper - lower > 2 * alpha:
            assert low < high
            assert (low, high) == (lower + alpha, upper - alpha)
        else:
            assert low == high


@given(y=samples, alpha=positives)
@edge_samples(alpha=Fraction(1))
@edge_samples(alpha=Fraction(10))
def test_package_agrees(y, alpha):
    fit = fit_constant(floats(y), Huber(float(alpha)))
    assert fit.minimizers == close_to(minimizers(huber(alpha), y, alpha))
