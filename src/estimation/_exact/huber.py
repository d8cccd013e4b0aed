"""Huber loss, by Newton's method.

While the same residuals stay within α the loss is exactly quadratic, so once the method has
found which ones they are, its next step lands on the minimum.
"""

from bisect import bisect_left

import numpy as np
from numpy.typing import NDArray

from estimation._exact.arithmetic import root_mean_square
from estimation._exact.design import Design
from estimation._exact.estimate import UNRESOLVED, Estimate
from estimation._exact.least_squares import coordinates, least_squares
from estimation._exact.precise import EPS
from estimation._exact.quantile import quantile
from estimation._tables.numeric import Array

_ROUNDS = 10
_FLAT = 1e-12  # a smaller curvature than this is rounding


def huber(design: Design, y: Array, alpha: float) -> Estimate:
    """Return an estimate with the least average Huber loss.

    Start from whichever limit is nearer (``huber-limits``): squared loss or absolute loss.
    """
    estimate = Estimate.zero(design, y).moved(coordinates(design, y))
    sizes = np.abs(estimate.residuals)
    if sizes.max() <= alpha:
        estimate = least_squares(design, y)
        if np.abs(estimate.residuals).max() <= alpha:
            return estimate
    elif sizes.max() / 1e9 > alpha or 10 * np.count_nonzero(sizes <= alpha) < len(y):
        estimate = quantile(design, y, 0.5).cleaned()
        if alpha <= max(estimate.resolution, 1e-28 * estimate.size):  # No digit could change.
            return estimate
    del sizes
    for _ in range(_ROUNDS):
        step = _newton(design, estimate.residuals, alpha)
        estimate = estimate.moved(step)
        clipped = np.clip(estimate.residuals, -alpha, alpha)
        error = EPS * design.condition * np.abs(step).max()
        if error <= 1e-13 * len(y) ** 0.5 * root_mean_square(clipped):
            break
    return estimate


def _newton(design: Design, residuals: Array, alpha: float) -> Array:
    """Return the step that balances the clipped residuals (``huber-balance``)."""
    basis = design.basis
    k, n = basis.shape
    step, record = np.zeros(k), np.inf
    clipped = np.clip(residuals, -alpha, alpha)
    pull = basis @ clipped
    noise = 4 * design.noise * n**0.5 * root_mean_square(clipped)
    # The curvature is the identity with every residual inside, and 0 with none. Use the nearer.
    inside = np.full(n, 2 * np.count_nonzero(clipped == residuals) > n)
    curvature = np.eye(k) * inside[0]
    for _ in range(100 * (k + 2)):
        size = float(np.abs(pull).max())
        if size <= noise:
            return step
        record = min(record, size)

        # Only the residuals within α curve the loss.
        was_inside, inside = inside, clipped == residuals
        curvature += _gram(basis, inside & ~was_inside) - _gram(basis, was_inside & ~inside)
        values, axes = np.linalg.eigh(curvature)
        along = pull @ axes
        along[np.abs(along) <= noise / (2 * k**0.5)] = 0
        direction = axes @ (along / np.maximum(values, _FLAT))
        rise = direction @ basis

        moved = residuals - rise
        clipped = np.clip(moved, -alpha, alpha)
        pull = basis @ clipped
        if values[0] < _FLAT or np.abs(pull).max() > record / 2:  # The full step is no good.
            distance = _line_search(residuals, rise, alpha)
            direction *= distance
            moved = residuals - distance * rise
            clipped = np.clip(moved, -alpha, alpha)
            pull = basis @ clipped
        step, residuals = step + direction, moved
    raise ValueError(UNRESOLVED)


def _gram(basis: Array, chosen: NDArray[np.bool_]) -> Array:
    rows: Array = basis.compress(chosen, axis=1)
    return rows @ rows.T


def _line_search(residuals: Array, rise: Array, alpha: float) -> float:
    """Return the multiple of ``rise`` that lowers the loss most."""
    weights = rise / np.abs(rise).max()

    def balance(t: float) -> float:
        return float(weights @ np.clip(residuals - t * rise, -alpha, alpha))

    # The balance falls along straight pieces, with a corner where a residual reaches ±α.
    with np.errstate(divide="ignore", over="ignore", invalid="ignore"):
        corners = np.concatenate([(residuals - alpha) / rise, (residuals + alpha) / rise])
        limit = 2.0 if balance(2) <= 0 else np.finfo(np.float64).max
        corners = np.sort(np.append(corners[(corners > 0) & (corners < limit)], [0, limit]))
        j = bisect_left(corners, True, 1, len(corners) - 1, key=lambda t: balance(t) <= 0)
        left, right = corners[j - 1 : j + 1].tolist()
        above, below = balance(left), balance(right)
    return float(left + (right - left) * (above / (above - below)) if above > 0 >= below else left)
