"""The spread, certainty and skewness of each coefficient's error, from the terms of its sandwich.

Matrices here have a row for each coefficient, and a column for each row or group of the data.
"""

from dataclasses import dataclass
from math import sqrt

import numpy as np

from estimation._exact.means import root_mean_square
from estimation._inference.hat import ALONE
from estimation._inference.refit import Rows
from estimation._inference.sandwich import Sandwich
from estimation._tables import Array

SMALL = 30  # rows or groups, up to which the skewness found is doubled
FEWEST_FOR_TAILS = 3  # degrees of freedom
TINY = 1e-100  # stands in for a zero that would be divided by


@dataclass(frozen=True, eq=False)
class Shape:
    """For each coefficient, what is known of the sum that makes its error."""

    standard_error: Array  # infinite if one row or group alone sets the coefficient
    degrees: Array  # of freedom, in that standard error
    skewness: Array


def shape_of(sandwich: Sandwich) -> Shape:
    """Measure each coefficient's error."""
    model, groups = sandwich.model, sandwich.model.data.groups
    moves, units = sandwich.moves()
    size = float(np.abs(sandwich.pulls).max()) or 1.0
    pulls, unchecked = sandwich.held_out(sandwich.pulls / size)

    terms = _totals(moves * pulls, groups)
    variance = np.vecdot(terms, terms)
    if groups is not None or not model.X.size:
        variance *= (model.units - 1) / model.units  # as in the jackknife: s²/n for a mean
    if sandwich.q is not None:
        known = (sandwich.sizes(pulls)[0] / size) ** 2 * np.vecdot(moves, moves)
        variance = known if groups is None else np.maximum(variance, known)
    error = np.where(unchecked, np.inf, np.sqrt(variance) * (units * size))

    typical = _typical_sizes(sandwich)
    moves *= typical
    degrees = _degrees(sandwich, moves)
    if groups is None:
        skewness, kurtosis = _tails(sandwich, moves, sandwich.pulls / typical)
        # Long tails make a variance less certain than the count of rows says.
        fewer = np.maximum(degrees * 2 / np.maximum(kurtosis - 1, 2), FEWEST_FOR_TAILS)
        degrees = np.minimum(degrees, fewer)
    else:
        skewness = _skewness_of_sum(terms)
    # A small sample shows too little of its population's skewness.
    return Shape(error, degrees, skewness * (1 + min(SMALL / model.units, 1)))


def _typical_sizes(sandwich: Sandwich) -> Array | float:
    """Return 1/√w if the weights look like inverse variances, and otherwise 1.

    The likelier of the two is taken. It affects the interval, and never the standard error.
    """
    if sandwich.model.data.weights is None:
        return 1.0
    roots, pulls = np.sqrt(sandwich.coordinates.weights), sandwich.pulls
    roots /= np.exp(np.log(roots).mean())
    return 1 / roots if root_mean_square(pulls * roots) < root_mean_square(pulls) else 1.0


def _degrees(sandwich: Sandwich, moves: Array) -> Array:
    """Return Satterthwaite's count of the rows or groups that each coefficient mostly rests on."""
    model, groups, leverage = sandwich.model, sandwich.model.data.groups, sandwich.hat.leverage
    shares = np.square(moves)
    shares /= np.maximum(1 - leverage, ALONE)
    if groups is not None:  # Rows in a group are taken to share half of their variance.
        shares = _totals(shares, groups) + _totals(moves, groups) ** 2
    count = shares.sum(axis=1) ** 2 / np.maximum(np.vecdot(shares, shares), TINY)
    if sandwich.q is not None and groups is None:
        # The size of the pulls is known, which leaves less to estimate, except in a tail.
        count *= 1 + 2 * min(sandwich.q, 1 - sandwich.q)
    most = min(model.units - 1, model.n - leverage.sum())
    return np.asarray(np.maximum(np.minimum(count - 0.5, most), 1))


def _tails(sandwich: Sandwich, moves: Array, pulls: Array) -> tuple[Array, Array | float]:
    """Return the skewness of each coefficient's error, and the kurtosis of its terms.

    The few rows that matter most to a slope seldom show their own tails. So the tails are
    measured over all the rows, each in units of its modeled spread, and each counting in
    proportion to its say in the coefficient.
    """
    if (q := sandwich.q) is not None:
        return (2 * q - 1) / sqrt(q * (1 - q)) * _skewness_of_sum(moves), 1 / (q * (1 - q)) - 3
    if sandwich.model.loss.for_probabilities and sandwich.model.X.size:
        return np.zeros(len(moves)), 3  # The log-odds scale has already seen to this.
    spread, _ = sandwich.hat.spread(pulls)
    standard = pulls / (root_mean_square(pulls) or 1) / spread
    moves = moves * spread
    squares, says = standard**2, np.abs(moves)
    moments = np.array([says @ squares, says @ (squares * standard), says @ squares**2])
    second, third, fourth = moments / np.maximum(says.sum(axis=1), TINY)
    second = np.maximum(second, TINY)
    return third / second**1.5 * _skewness_of_sum(moves), fourth / second**2


def _totals(values: Array, groups: Rows | None) -> Array:
    return values if groups is None else np.array([np.bincount(groups, row) for row in values])


def _skewness_of_sum(terms: Array) -> Array:
    cubes = np.einsum("ji,ji,ji->j", terms, terms, terms)
    return np.asarray(cubes / np.maximum(np.vecdot(terms, terms), TINY) ** 1.5)
