"""Squared loss: solve the normal equations, then solve them again for what rounding left."""

import math

import numpy as np

from estimation._exact import products
from estimation._exact.arrays import Array
from estimation._exact.basis import Basis
from estimation._exact.means import root_mean_square
from estimation._exact.refinement import Estimate

_ROUNDS = 10  # Each gains three digits or more. Only a perfect fit uses them all.
_MANY_ROWS = 5000
_PLAIN_ERROR = 2e-14  # Plain sums will do if they leave no coefficient off by a larger share.


def coordinates(basis: Basis, y: Array) -> Array:
    """Solve the normal equations once (``normal-equations``).

    In an orthonormal basis they say that each coordinate is an inner product with y.
    """
    return (basis.matrix @ basis.weighted(y)) @ basis.transform


def least_squares(zero: Estimate) -> Estimate:
    """Return the estimate with the least average squared loss, plus any ridge penalty."""
    basis, y = zero.basis, zero.y
    first = coordinates(basis, y)
    many = len(y) >= _MANY_ROWS and basis.condition < 100
    if many and first @ first < 0.9999 * (basis.weighted(y) @ y):
        # Little cancels in these residuals, and so many rounding errors average out.
        theta = products.shortened(basis.transform @ first)
        residuals = -theta @ basis.matrix
        residuals += y
        estimate = zero.at(theta, zero.correction, residuals)
        pull, doubt = products.plain_inner_products(basis.columns, basis.weighted(residuals))
        errors = np.linalg.norm(basis.transform @ basis.transform.T * doubt, axis=1)
        plain = (errors <= _PLAIN_ERROR * np.abs(theta)).all()
        step = pull @ basis.transform - estimate.tension() if plain else _remaining_step(estimate)
        return estimate.corrected(basis.transform @ step)

    estimate = zero.moved(first)
    for _ in range(_ROUNDS):
        step = _remaining_step(estimate)
        estimate = estimate.moved(step)
        error = basis.condition ** (2 if basis.well_conditioned else 1) * np.abs(step).max()
        if error <= 0.01 * math.sqrt(len(y)) * root_mean_square(basis.rooted(estimate.residuals)):
            break  # The step's own error is well below the rounding of the residuals.
    return estimate


def _remaining_step(estimate: Estimate) -> Array:
    basis, residuals = estimate.basis, estimate.residuals
    if basis.well_conditioned:  # The vectors need not even be formed.
        pull = products.inner_products(basis.columns, basis.weighted(residuals)) @ basis.transform
    else:
        pull = basis.vectors @ basis.rooted(residuals)
    return pull - estimate.tension()
