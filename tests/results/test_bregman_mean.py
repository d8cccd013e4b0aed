"""A Bregman loss's expectation is its least value, at the mean, plus D(μ, θ)."""

import pytest
import sympy as sp
from hypothesis import given
from hypothesis import strategies as st
from results.exact import mean, positives

Y = sp.Symbol("y", positive=True)
CURVES = [
    (lambda y: y**4, lambda y: 4 * y**3),
    (lambda y: 1 / y, lambda y: -1 / y**2),
    (lambda y: abs(y - 2) ** 3, lambda y: 3 * (y - 2) * abs(y - 2)),  # no curvature at 2
]


@pytest.mark.parametrize(("curve", "slope"), CURVES)
@given(values=st.lists(positives, min_size=1, max_size=5), guess=positives)
def test_bregman_mean(curve, slope, values, guess):
    def gap(y, theta):
        return curve(y) - curve(theta) - slope(theta) * (y - theta)

    mu = mean(values)
    at_guess, at_mean = (mean([gap(y, theta) for y in values]) for theta in (guess, mu))
    assert at_guess == at_mean + gap(mu, guess)
    assert at_guess > at_mean or guess == mu


def test_the_chapters_curves_give_its_losses():
    theta = sp.Symbol("theta", positive=True)

    def gap(curve):
        return curve - curve.subs(Y, theta) - curve.diff(Y).subs(Y, theta) * (Y - theta)

    for curve, loss in [
        (Y**2, (Y - theta) ** 2),
        (2 * Y * sp.log(Y), 2 * (Y * sp.log(Y / theta) - Y + theta)),
        (-sp.log(Y), Y / theta - sp.log(Y / theta) - 1),
    ]:
        assert sp.simplify(gap(curve) - loss) == 0
    binary = gap(Y * sp.log(Y) + (1 - Y) * sp.log(1 - Y)).subs(theta, sp.Rational(3, 10))
    ends = [float(sp.limit(binary, Y, 1, "-")), float(sp.limit(binary, Y, 0, "+"))]
    assert ends == pytest.approx([float(-sp.log(0.3)), float(-sp.log(0.7))])
