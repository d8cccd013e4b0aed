"""Exact arithmetic for the theorems' tests: data, losses and brute-force minimizers.

Every number is a fraction, so a tie is a tie and no comparison needs a tolerance. Nothing here
uses the package.
"""

from fractions import Fraction
from itertools import combinations, pairwise

import numpy as np
import pytest
from hypothesis import example
from hypothesis import strategies as st

TINY = Fraction(1, 10**9)

# Data. Half of the numbers are small integers, so that ties and collinear columns are common.

exact = np.vectorize(Fraction, otypes=[object])
small = st.integers(-2, 2).map(Fraction)
numbers = small | st.builds(Fraction, st.integers(-60, 60), st.integers(1, 6))
positives = st.builds(Fraction, st.integers(1, 24), st.integers(1, 6))
shares = st.fractions(0, 1, max_denominator=12)
samples = st.lists(numbers, min_size=1, max_size=8).map(exact)
pairs = st.lists(st.tuples(numbers, numbers), min_size=1, max_size=7).map(lambda p: exact(p).T)
varied_pairs = pairs.filter(lambda data: all(len(set(column)) > 1 for column in data))


def vectors(length, entries=numbers):
    return st.lists(entries, min_size=length, max_size=length).map(exact)


@st.composite
def tables(draw, min_columns=1):
    """Draw a matrix X, of any rank, and a response y."""
    n, k = draw(st.integers(1, 6)), draw(st.integers(min_columns, 3))
    return draw(vectors(n * k, small)).reshape(n, k), draw(vectors(n))


def edge_samples(**others):
    """Also run a test on one value, two values, constant data, and ties in the middle."""

    def decorate(test):
        for y in [3], [0, 2], [4, 4], [7, 7, 7], [1, 1, 2], [1, 4, 4, 9], [5, 10, 30, 40]:
            test = example(y=exact(y), **others)(test)
        return test

    return decorate


# The losses as the book defines them, as functions of the residual.


def squared(e):
    return e * e


def huber(alpha):
    return lambda e: e * e / 2 if abs(e) <= alpha else alpha * (abs(e) - alpha / 2)


def pinball(q):
    return lambda e: q * e if e >= 0 else (q - 1) * e


def zero_one(e):
    return Fraction(e != 0)


def clip(e, alpha):
    return max(-alpha, min(e, alpha))


# Averages. These work on arrays of SymPy symbols too.


def mean(values):
    return sum(values) / len(values)


def variance(values):
    return mean((values - mean(values)) ** 2)


def risk(loss, y, y_hat):
    """Return the average loss of one prediction for all, or of one for each."""
    return mean([loss(e) for e in y - y_hat])


def below_chord(f, a, b, t):
    """Say whether f obeys the inequality that defines convexity, at a, b and t."""
    return f((1 - t) * a + t * b) <= (1 - t) * f(a) + t * f(b)


# Minimizers.


def probes(y, alpha=0):
    """Return the corners y ± α, a point between each two, and a point beyond each end."""
    corners = sorted({*(y - alpha), *(y + alpha)})
    between = [(a + b) / 2 for a, b in pairwise(corners)]
    return sorted([corners[0] - 1, *corners, *between, corners[-1] + 1])


def minimizers(loss, y, alpha=0):
    """Return the ends of the interval of best constants, by trying every candidate.

    Between neighboring probes the average loss is a line or a parabola. So its lowest point
    there is a probe or the parabola's vertex, which three heights determine.
    """
    height = {theta: risk(loss, y, theta) for theta in probes(y, alpha)}
    for a, b in pairwise(list(height)):
        if (bend := height[a] - 2 * risk(loss, y, (a + b) / 2) + height[b]) > 0:
            vertex = (a + b) / 2 + (b - a) * (height[a] - height[b]) / (4 * bend)
            height[vertex] = risk(loss, y, vertex)
    least = min(height.values())
    low, *_, high = sorted(2 * [theta for theta in height if height[theta] == least])
    assert min(height) < low <= high < max(height), "the loss does not rise at both ends"
    assert all(height[theta] == least for theta in height if low <= theta <= high), "two valleys"
    return low, high


def least_squares(X, y):
    """Return a θ that minimizes the MSE, by Gram–Schmidt. Redundant columns are passed over."""
    units, axes = exact(np.eye(X.shape[1])), []

    def project(target):
        return sum((d * (axis @ target / (axis @ axis)) for d, axis in axes), 0 * units[0])

    for unit in units:
        direction = unit - project(X @ unit)
        if any(axis := X @ direction):
            axes.append((direction, axis))
    return project(y)


def best_line(x, y):
    """Return the intercept and the slope of a least squares line."""
    return least_squares(exact([[1, value] for value in x]), y)


def rank(X):
    return np.linalg.matrix_rank(floats(X))  # reliable, since the entries are small integers


def full_rank(X):
    return rank(X) == X.shape[1]


def candidate_fits(X, y):
    """Return the least squares θ, and a θ through each set of rank(X) rows.

    One of them is best under squared, absolute, pinball or zero–one loss.
    """
    subsets = map(list, combinations(range(len(y)), rank(X)))
    return [least_squares(X, y), *(least_squares(X[rows], y[rows]) for rows in subsets)]


def least_risk(loss, X, y):
    return min(risk(loss, y, X @ theta) for theta in candidate_fits(X, y))


# For comparisons with the package, which works in floating point.


def floats(values):
    return np.asarray(values, dtype=float)


def close_to(values):
    return pytest.approx(floats(values), rel=1e-9, abs=1e-9)
