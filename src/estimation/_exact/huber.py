"""Huber loss: where Newton's method should start, and which of several minimizers to return."""

import numpy as np

from estimation._exact.gram import gram
from estimation._exact.least_squares import coordinates, least_squares
from estimation._exact.piecewise import Clipped, balanced
from estimation._exact.quantile import quantile
from estimation._exact.refinement import Estimate


def huber(zero: Estimate, alpha: float) -> Estimate:
    """Return an estimate with the least average Huber loss, for α in the user's units.

    Start from whichever limit is nearer (``huber-limits``): squared loss or absolute loss.
    """
    basis, alpha = zero.basis, alpha / float(zero.units.unit)
    estimate = zero.moved(coordinates(basis, zero.y))
    sizes = np.abs(estimate.residuals)
    if sizes.max() < alpha * (1 - 1e-9):
        estimate = least_squares(zero)
        if np.abs(estimate.residuals).max() <= alpha:
            return estimate
    elif sizes.max() / 1e9 > alpha or 10 * np.count_nonzero(sizes <= alpha) < len(sizes):
        if basis.penalty is not None:
            estimate = zero
        else:
            estimate = quantile(zero, 0.5).cleaned()
            if alpha <= max(estimate.resolution, 1e-28 * estimate.size):  # No digit could change.
                return estimate
    del sizes
    estimate = balanced(estimate, Clipped(-alpha, alpha))
    return estimate if basis.penalty is not None else _middle_of_ties(estimate, alpha)


def _middle_of_ties(estimate: Estimate, alpha: float) -> Estimate:
    """Return a minimizer that depends neither on the order of the rows nor on the path taken.

    All minimizers have the same clipped residuals. They are exactly the fits with the least
    absolute loss for what clipping cuts off, and this is the midpoint of the two extreme ones.
    """
    basis, residuals = estimate.basis, estimate.residuals
    for stride in {1 + len(residuals) // 1000: None, 1: None}:  # A sample usually settles it.
        inside = np.abs(residuals[::stride]) < alpha * (1 - 1e-9)
        if np.linalg.eigvalsh(gram(basis.vectors[:, ::stride][:, inside]))[0] > 1e-12:
            return estimate  # The rows within α fix every coefficient (``huber-uniqueness``).
    excess = residuals - residuals.clip(-alpha, alpha)
    low, high = (quantile(Estimate.zero(basis, side * excess), 0.5) for side in (1, -1))
    return estimate.changed((low.theta - high.theta + low.correction - high.correction) / 2)
