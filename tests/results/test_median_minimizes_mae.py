"""The minimizers of the mean absolute error are exactly the medians.

A brute-force search in exact fractions finds every best constant. They must form the stated
interval. The counting rule, at most half strictly on either side, must hold at just those points:
it is tried at every observation, between them and beyond them.
"""

from math import ceil, floor

from hypothesis import given
from results.exact import close_to, edge_samples, floats, minimizers, probes, samples

from estimation import Absolute, fit_constant


@given(y=samples)
@edge_samples()
def test_median_minimizes_mae(y):
    n, smallest = len(y), dict(enumerate(sorted(y), start=1))
    low, high = minimizers(abs, y)
    assert (low, high) == (smallest[ceil(n / 2)], smallest[floor(n / 2) + 1])
    for theta in probes(y):
        balanced = sum(y < theta) <= n / 2 and sum(y > theta) <= n / 2
        assert balanced == (low <= theta <= high)


@given(y=samples)
@edge_samples()
def test_package_agrees(y):
    low, high = minimizers(abs, y)
    fit = fit_constant(floats(y), Absolute())
    assert fit.minimizers == close_to((low, high))
    assert fit.theta == close_to((low + high) / 2)
