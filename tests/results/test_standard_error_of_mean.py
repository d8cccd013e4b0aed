"""The mean of n independent draws is unbiased with variance τ²/n, and s² is unbiased for τ².

Every possible sample from a small population is listed, so each expectation is an exact average.
A value may be repeated in the population, which makes it more likely.
"""

from itertools import product

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from results.exact import exact, floats, mean, numbers, variance

from estimation import bootstrap


def all_samples(population, n):
    return exact(list(product(population, repeat=n)))


@given(population=st.lists(numbers, min_size=1, max_size=4).map(exact))
@example(population=exact([3]))
@example(population=exact([0, 0, 0, 1]))
def test_standard_error_of_mean(population):
    truth, tau_squared = mean(population), variance(population)
    for n in range(1, 5):
        samples = all_samples(population, n)
        means = samples.sum(axis=1) / n
        assert mean(means) == truth
        assert variance(means) == tau_squared / n
        if n >= 2:
            assert mean([sum((y - mean(y)) ** 2) / (n - 1) for y in samples]) == tau_squared


def test_package_agrees():
    """The bootstrap draws n values from the n observations, so it estimates the same spread."""
    y = exact([1, 1, 4, 10])
    spread = variance(all_samples(y, 4).sum(axis=1) / 4) ** 0.5
    assert bootstrap(floats(y), resamples=20_000).standard_error == pytest.approx(spread, rel=0.02)
