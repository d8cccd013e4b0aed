"""The mean is the only minimizer of the mean squared error.

A brute-force search in exact fractions finds every best constant. There must be just one, the mean.
"""

from hypothesis import given
from results.exact import close_to, edge_samples, floats, minimizers, samples, squared

from estimation import Squared, fit_constant


@given(y=samples)
@edge_samples()
def test_mean_minimizes_mse(y):
    low, high = minimizers(squared, y)
    assert low == high == sum(y) / len(y)


@given(y=samples)
@edge_samples()
def test_package_agrees(y):
    assert fit_constant(floats(y), Squared()).minimizers == close_to(minimizers(squared, y))
