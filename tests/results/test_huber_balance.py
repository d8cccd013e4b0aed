"""θ minimizes the average Huber loss exactly when the clipped residuals sum to zero.

A brute-force search in exact fractions finds every best constant, from heights alone. The sum must
be zero at those, and not zero just outside them or at any other probe. One of them must lie within
the range of the data.
"""

from fractions import Fraction

from hypothesis import given
from results.exact import (
    TINY,
    clip,
    close_to,
    edge_samples,
    floats,
    huber,
    minimizers,
    positives,
    probes,
    samples,
)

from estimation import Huber, fit_constant


@given(y=samples, alpha=positives)
@edge_samples(alpha=Fraction(1, 10**6))
@edge_samples(alpha=Fraction(1))
@edge_samples(alpha=Fraction(10**6))
def test_huber_balance(y, alpha):
    low, high = minimizers(huber(alpha), y, alpha)
    for theta in low - TINY, low, high, high + TINY, *probes(y, alpha):
        balanced = sum(clip(e, alpha) for e in y - theta) == 0
        assert balanced == (low <= theta <= high)
    assert max(low, min(y)) <= min(high, max(y))


@given(y=samples, alpha=positives)
@edge_samples(alpha=Fraction(1))
def test_package_agrees(y, alpha):
    fit = fit_constant(floats(y), Huber(float(alpha)))
    assert fit.theta == close_to(sum(minimizers(huber(alpha), y, alpha)) / 2)
