"""The package's losses again, in exact fractions and by brute force, as an oracle."""

from fractions import Fraction
from itertools import pairwise

import pytest

from estimation import Absolute, Huber, Quantile, Squared

LOSSES = [Squared(), Absolute(), Huber(1), Huber(0.25), Quantile(0.9), Quantile(0.25)]

every_loss = pytest.mark.parametrize("loss", LOSSES, ids=repr)


def exact_loss(loss, e):
    match loss:
        case Squared():
            return e * e
        case Absolute():
            return abs(e)
        case Huber(alpha):
            alpha = Fraction(alpha)
            return e * e / 2 if abs(e) <= alpha else alpha * (abs(e) - alpha / 2)
        case Quantile(q):
            return (Fraction(str(q)) - (e < 0)) * e


def exact_average(loss, y, theta):
    return sum(exact_loss(loss, Fraction(v) - Fraction(theta)) for v in y) / len(y)


def exact_minimizers(loss, y):
    """Try every corner of the average loss, and the vertex of each parabola between two."""
    alpha = Fraction(getattr(loss, "alpha", 0))
    corners = sorted({Fraction(v) + shift for v in y for shift in (-alpha, alpha)})
    candidates = set(corners)
    for a, b in pairwise(corners):
        left, middle, right = (exact_average(loss, y, t) for t in (a, (a + b) / 2, b))
        if bend := left - 2 * middle + right:
            candidates.add((a + b) / 2 - (b - a) * (right - left) / (4 * bend))
    risks = {theta: exact_average(loss, y, theta) for theta in candidates}
    least = min(risks.values())
    best = [theta for theta, risk in risks.items() if risk == least]
    return min(best), max(best)
