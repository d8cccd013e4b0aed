"""Huber loss has the continuous derivative −clip(y − θ, −α, α), and is convex in θ.

The slopes to the left and to the right of θ are measured from three heights each, which is exact
for lines and parabolas. They are compared in exact fractions on all three pieces and at both joins.
"""

from fractions import Fraction
from itertools import combinations

from hypothesis import example, given
from results.exact import TINY, below_chord, clip, close_to, huber, numbers, positives, shares

from estimation import Huber


def places(y, alpha):
    return [y + alpha * Fraction(k, 2) for k in range(-3, 4)]


def slope(f, theta, step):
    """Return the slope of f at θ, on the side to which the step points."""
    return (4 * f(theta + step) - 3 * f(theta) - f(theta + 2 * step)) / (2 * step)


@given(y=numbers, alpha=positives, other=numbers, t=shares)
@example(y=0, alpha=Fraction(1, 10**6), other=1, t=Fraction(1, 2))
@example(y=0, alpha=Fraction(10**6), other=Fraction(1), t=Fraction(1, 2))
def test_huber_derivative(y, alpha, other, t):
    def L(theta):
        return huber(alpha)(y - theta)

    thetas = [*places(y, alpha), other]
    for theta in thetas:
        assert slope(L, theta, TINY) == slope(L, theta, -TINY) == -clip(y - theta, alpha)
        for step in TINY, -TINY:  # the derivative does not jump
            assert abs(slope(L, theta + step, step) - slope(L, theta, step)) <= TINY
    assert all(below_chord(L, a, b, t) for a, b in combinations(thetas, 2))


@given(y=numbers, alpha=positives)
def test_package_agrees(y, alpha):
    loss = Huber(float(alpha))
    for theta in places(y, alpha):
        assert loss(float(y), float(theta)) == close_to(huber(alpha)(y - theta))
        measured = slope(lambda theta: huber(alpha)(y - theta), theta, TINY)
        assert loss.derivative(float(y), float(theta)) == close_to(measured)
