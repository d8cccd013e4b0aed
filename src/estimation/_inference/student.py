"""Quantiles of the normal and of Student's t distribution, since the page's Python has no SciPy."""

from functools import cache
from math import lgamma, pi, sqrt
from statistics import NormalDist

import numpy as np

from estimation._tables import Array


def normal_multiple(level: float) -> float:
    """Return the z for which a standard normal lies within ±z with this probability."""
    return -NormalDist().inv_cdf((1 - level) / 2)


def t_multiple(level: float, degrees: Array) -> Array:
    """Return the same for Student's t, at each number of degrees of freedom from 1 up.

    With t = √ν tan φ, the probability is an integral of cos^(ν − 1) from 0 to φ. That is concave
    in φ, so Newton's method climbs to the answer from the normal's, which lies below it.
    """
    nodes, shares = _quadrature()
    height = np.exp([lgamma((v + 1) / 2) - lgamma(v / 2) for v in degrees]) * 2 / sqrt(pi)
    angle = np.arctan(normal_multiple(level) / np.sqrt(degrees))
    for _ in range(50):
        area = np.cos(np.outer(angle, nodes)) ** (degrees - 1)[:, np.newaxis] @ shares * angle
        step = (level / height - area) / np.cos(angle) ** (degrees - 1)
        angle = np.minimum(angle + step, pi / 2)
        if (np.abs(step) <= 1e-8 * angle).all():
            break
    return np.asarray(np.sqrt(degrees) * np.tan(angle))


@cache
def _quadrature() -> tuple[Array, Array]:
    nodes, shares = np.polynomial.legendre.leggauss(64)
    return (nodes + 1) / 2, shares / 2
