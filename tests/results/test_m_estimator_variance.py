"""√n(θ̂ − θ*) tends to a normal with variance Eψ²/g′(θ*)².

The distribution of a median is binomial, and so is that of a Huber estimate when the population
has two values. Those exact distributions must approach the stated normal as n grows. Both
populations are skewed. A seeded simulation covers Huber's estimate on normal data.
"""

import numpy as np
import pytest
import sympy
from scipy import stats

from estimation import Huber, fit_constant

T = np.linspace(-4, 4, 33)


def exponential_median(n):
    """Return P(√n(θ̂ − θ*) ≤ t) for odd n, and the stated variance."""
    theta = sympy.Symbol("theta")
    g = sympy.exp(-theta) - (1 - sympy.exp(-theta))
    share_below = stats.expon.cdf(np.log(2) + T / np.sqrt(n))
    return stats.binom.sf(n // 2, n, share_below), 1 / g.diff(theta).subs(theta, sympy.log(2)) ** 2


def two_valued_huber(n):
    """The same with α = 1, when a quarter of the population is at 10 and the rest at 0."""
    theta = sympy.Symbol("theta")
    psi, chances = np.array([-theta, 1]), np.array([3, 1]) / sympy.Integer(4)
    g = chances @ psi
    (truth,) = sympy.solve(g, theta)
    # With j values at 10, and j < n/2, the clipped residuals balance at j/(n − j).
    limit = float(truth) + T / np.sqrt(n)
    stated = (chances @ psi**2 / g.diff(theta) ** 2).subs(theta, truth)
    return stats.binom.cdf(n * limit / (1 + limit), n, 1 / 4), stated


@pytest.mark.parametrize("case", [exponential_median, two_valued_huber])
def test_m_estimator_variance(case):
    for n in 10**3 + 1, 10**5 + 1, 10**7 + 1:
        exact, stated = case(n)
        limit = stats.norm.cdf(T, scale=float(stated) ** 0.5)
        assert abs(exact - limit).max() < 1 / np.sqrt(n)


def test_package_agrees():
    """Huber's estimate with α = 1.345 is 95% efficient on normal data."""
    samples = np.random.default_rng(0).normal(size=(2000, 200))
    huber = [fit_constant(sample, Huber(1.345)).theta for sample in samples]
    assert np.var(samples.mean(axis=1)) / np.var(huber) == pytest.approx(0.95, abs=0.02)
