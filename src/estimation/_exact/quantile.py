"""Pinball loss, and with it absolute loss, which is twice the pinball loss at q = 1/2."""

import math

import numpy as np

from estimation._exact.design import Design
from estimation._exact.estimate import UNRESOLVED, Estimate, typical
from estimation._exact.simplex import Vertex, descend, reach, slopes_at
from estimation._tables.numeric import Array

_NUDGE = 2.0**-34  # far above rounding, and far below anything that data can show
_ROUNDS = 40
_FEW_ROWS = 4000


def quantile(design: Design, y: Array, q: float) -> Estimate:
    """Return an estimate with the least average pinball loss.

    Ties can trap the simplex method, so it runs on slightly nudged residuals. Its vertex is
    then checked against the true ones: it is a minimum if every observation lies on the side
    that the walk took it to be on. If not, a new round starts there with a smaller nudge.
    """
    q = max(q, 1e-100)  # Lower levels have the same minimizers, but their squares underflow.
    random = np.random.default_rng(0)
    estimate, scale, last_gap = Estimate.zero(design, y), typical(y), math.inf
    for _ in range(_ROUNDS):
        if not estimate.residuals.any():
            return estimate
        nudged = random.uniform(-_NUDGE, _NUDGE, len(y))
        nudged *= np.abs(estimate.residuals) + scale
        nudged += estimate.residuals
        vertex = _best_vertex(design, nudged, q, random)
        if vertex is None:
            continue
        estimate = _through(estimate, vertex)
        if not vertex.optimal:
            scale = typical(estimate.residuals)
            continue
        # No fit can improve on the total loss by more than the sum of the misplaced residuals.
        misplaced = np.abs(estimate.residuals[estimate.residuals * np.sign(vertex.slopes) < 0])
        gap = float(misplaced.sum())
        if gap == 0:
            return estimate
        scale = float(misplaced.max())
        total = min(q, 1 - q) * np.abs(estimate.residuals).sum()
        if scale <= 1e-18 * estimate.size and (gap <= 1e-15 * total or gap > last_gap / 100):
            return estimate  # What is misplaced is rounding: too small to matter, or to shrink.
        last_gap = gap
    raise ValueError(UNRESOLVED)


def _through(estimate: Estimate, vertex: Vertex) -> Estimate:
    """Move an estimate until it passes through the vertex's observations."""
    inverse = np.linalg.inv(estimate.design.basis[:, vertex.rows].T)
    for _ in range(10):
        estimate = estimate.moved(inverse @ estimate.residuals[vertex.rows])
        if np.abs(estimate.residuals[vertex.rows]).max() <= 1e-26 * estimate.size:
            break
    estimate.residuals[vertex.rows] = 0
    return estimate


def _best_vertex(design: Design, y: Array, q: float, random: np.random.Generator) -> Vertex | None:
    """Find the best vertex, looking closely at as few observations as possible.

    Only the side of a distant observation matters. So fit a sample, hold the observations far
    from that fit on their sides, and solve for the near ones (Portnoy and Koenker, 1997). If
    none of the far ones has changed sides, the answer is exact for all.
    """
    basis, noise = design.basis, design.noise
    k, n = basis.shape
    size = int(1.2 * math.sqrt(k) * n ** (2 / 3))
    if n < max(_FEW_ROWS, 4 * size):
        return descend(basis, y, q, noise)

    # Sampling in proportion to √leverage keeps rare kinds of row, such as a rare indicator's.
    reaches = reach(basis)
    chance = np.minimum(reaches * (size / reaches.sum()), 1)
    rows = np.flatnonzero(random.random(n) < chance)
    sample = descend(basis.take(rows, axis=1) / chance[rows], y[rows] / chance[rows], q, noise)
    start = np.zeros(k) if sample is None else sample.step

    residuals = y - start @ basis
    with np.errstate(divide="ignore", over="ignore", invalid="ignore"):
        distance = np.abs(residuals) / reaches
    del reaches, chance
    while (size := 2 * size) < n:
        rows = np.flatnonzero(distance <= np.partition(distance, size)[size])
        slopes = slopes_at(residuals, q)
        slopes[rows] = 0
        near = descend(basis.take(rows, axis=1), residuals[rows], q, noise, pull=basis @ slopes)
        if near is not None:
            crossed = (residuals - near.step @ basis) * np.sign(slopes) < 0
            if not crossed.any():
                slopes[rows] = near.slopes
                return Vertex(start + near.step, rows[near.rows], slopes, near.optimal)
            if np.count_nonzero(crossed) < size:
                distance[crossed] = 0
    return descend(basis, y, q, noise)
