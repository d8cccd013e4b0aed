"""The Huber estimate is the mean once α covers every deviation, and is within α of the medians.

A brute-force search in exact fractions finds every best constant under Huber and absolute loss.
The first part is tried with α exactly equal to the largest deviation, and with α beyond that.
Two lopsided examples come within α/20 of the bounds in the second part.
"""

from fractions import Fraction

from hypothesis import example, given
from results.exact import (
    TINY,
    close_to,
    edge_samples,
    exact,
    floats,
    huber,
    mean,
    minimizers,
    positives,
    samples,
)

from estimation import Huber, fit_constant


@given(y=samples, alpha=positives)
@edge_samples(alpha=TINY)
@edge_samples(alpha=Fraction(10**6))
@example(y=exact([0] * 20 + [100] * 19), alpha=Fraction(1))
@example(y=exact([0] * 20 + [-100] * 19), alpha=Fraction(1))
def test_huber_limits(y, alpha):
    reach = max(abs(y - mean(y)))
    for large in reach or TINY, reach + alpha:
        assert minimizers(huber(large), y, large) == (mean(y), mean(y))

    a, b = minimizers(abs, y)
    low, high = minimizers(huber(alpha), y, alpha)
    assert a - alpha <= low <= high <= b + alpha


@given(y=samples)
@edge_samples()
def test_package_agrees(y):
    large = max(abs(y - mean(y))) or 1
    assert fit_constant(floats(y), Huber(float(large))).minimizers == close_to([mean(y)] * 2)
    assert fit_constant(floats(y), Huber(1e-10)).minimizers == close_to(minimizers(abs, y))
