"""Two order statistics cover a quantile at least as often as a binomial count falls between them.

Every possible sample from a small population is listed, so each probability is exact. Such a
population is all ties, which is the hard case.
"""

from fractions import Fraction
from itertools import product
from math import comb, inf

import numpy as np
import pytest
from scipy import stats

from estimation import Quantile, fit_constant


def between(n, q, j, k):
    return sum(comb(n, i) * q**i * (1 - q) ** (n - i) for i in range(j, k))


@pytest.mark.parametrize("population", [[0], [0, 1], [0, 1, 2, 3], [0, 0, 1, 5], [0, 2, 2]])
def test_quantile_interval(population):
    size, equalities = len(population), 0
    for n in range(1, 5):
        samples = [[-inf, *sorted(y), inf] for y in product(population, repeat=n)]
        for q, Q in product([Fraction(i, 12) for i in (1, 3, 4, 6, 9)], np.arange(0, 5.5, 0.5)):
            below, at_most = sum(y < Q for y in population), sum(y <= Q for y in population)
            if not below <= q * size <= at_most:
                continue
            for j in range(n + 1):
                for k in range(j + 1, n + 2):
                    covered = Fraction(sum(y[j] <= Q <= y[k] for y in samples), len(samples))
                    assert covered >= between(n, q, j, k)
                    if Q not in population:
                        assert covered == between(n, q, j, k)
                        equalities += 1
    assert equalities or size == 1


@pytest.mark.parametrize("q", [0.01, 0.3, 0.5, 0.95])
@pytest.mark.parametrize("n", [5, 6, 27, 244, 5000])
def test_package_agrees(n, q):
    """On the data 1, ..., n the ends are their own ranks, and neither could move inward."""
    ends = fit_constant(np.arange(1, n + 1), Quantile(q)).summary().iloc[0]
    j, k, count = max(ends["low"], 0), min(ends["high"], n + 1), stats.binom(n, q)
    assert count.cdf(j - 1) <= 0.025 < count.cdf(j)
    assert count.sf(k - 1) <= 0.025 < count.sf(k - 2)
