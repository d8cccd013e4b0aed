"""The exact test for separation (``separation``), and a short list of the columns to blame.

Write aᵢ for row i of the design, negated if yᵢ is 0. Log loss has no minimum exactly when some
direction d has aᵢ·d ≥ 0 in every row and > 0 in one. That is a linear program, which the
solver for pinball loss can settle.
"""

from bisect import bisect_left

import numpy as np

from estimation._exact.arrays import Array
from estimation._exact.basis import Basis
from estimation._exact.design import Design, Problem
from estimation._exact.errors import Separated
from estimation._exact.plane import Plane
from estimation._exact.products import power_of_two
from estimation._exact.quantile import quantile
from estimation._exact.refinement import Estimate, typical

_FEW_COLUMNS = 12  # Up to here, each is tested for whether the others separate without it.


def refuse_one_class(y: Array) -> None:
    """Raise if the intercept separates by itself."""
    if y[0] in (0, 1) and (y == y[0]).all():
        raise Separated([0], complete=True)


def refuse_separated(basis: Basis, y: Array) -> None:
    """Raise if the columns separate the rows."""
    columns, free = basis.columns, [] if basis.constant is None else [basis.constant]
    # A y between 0 and 1 counts as a row of each kind.
    ones, zeros = columns[:, y > 0], columns[:, y < 1]
    signed = np.hstack([ones, -zeros])
    # Neither a column's scale nor a row's matters, so let no extreme value drown the others.
    signed /= power_of_two(np.array([[typical(column)] for column in columns]))
    signed /= power_of_two(np.abs(signed).max(axis=0))
    blamed = _lone_columns(ones, zeros, bool(free)) or _joint_columns(signed, free)
    if blamed:
        margins = _margins(signed[sorted({*free, *blamed})], np.ones(signed.shape[1]))[1]
        raise Separated(blamed, complete=bool(margins.min() > 0.5))


def _lone_columns(ones: Array, zeros: Array, movable: bool) -> list[int]:
    """Return each column that separates by itself, at any threshold or else at 0."""
    (low, high), (other_low, other_high) = (
        (part.min(axis=1, initial=np.inf), part.max(axis=1, initial=-np.inf))
        for part in (ones, zeros)
    )
    if movable:
        varies = np.minimum(low, other_low) < np.maximum(high, other_high)
        found = varies & ((other_high <= low) | (high <= other_low))
    else:
        found = ((other_high <= 0) & (low >= 0)) | ((high <= 0) & (other_low >= 0))
    return [int(j) for j in np.flatnonzero(found)]


def _joint_columns(signed: Array, free: list[int]) -> list[int]:
    """Return few columns that separate together, or none if not even all of them do."""
    direction = _direction(signed)
    if direction is None:
        return []

    def separate(chosen: list[int]) -> bool:
        return bool(chosen) and _direction(signed[free + chosen]) is not None

    parts = np.abs(direction) * signed.std(axis=1)
    ranked = [int(j) for j in np.argsort(-parts) if direction[j] and j not in free]
    count = len(ranked)
    if separate(ranked[:-1]):  # Often all are needed, as for a category that has no indicator.
        count = bisect_left(range(count - 1), True, key=lambda k: separate(ranked[:k]))
    blamed = ranked[:count]
    if count <= _FEW_COLUMNS:
        for j in blamed[-2::-1]:
            if separate(rest := [other for other in blamed if other != j]):
                blamed = rest
    return sorted(blamed) or free


def _direction(signed: Array) -> Array | None:
    """Return a direction whose margins are at least 0 and have a mean of 1, if there is one."""
    rows = np.column_stack([signed, signed.mean(axis=1)])
    direction, margins = _margins(rows, np.append(np.zeros(signed.shape[1]), 1))
    return direction if margins[-1] > 0.5 and margins.min() >= 0 else None


def _margins(signed: Array, least: Array) -> tuple[Array, Array]:
    """Return the direction whose margins fall least short of some amounts, and those margins."""
    # At so low a level, pinball loss charges for negative residuals and all but ignores the rest.
    estimate = quantile(Estimate.start(Problem(Design(signed.T, False), -least)), 0.0).cleaned()
    direction = -Plane.of(estimate).coefficients()
    margins = least + estimate.residuals * estimate.units.unit
    # Decimals that tie on paper, as 0.1 + 0.2 does with 0.3, differ by rounding in float64.
    rounding = 1e-14 * (np.abs(direction) @ np.abs(signed)) + 1e-20 * np.abs(direction).max()
    return direction, margins * (np.abs(margins) > rounding)
