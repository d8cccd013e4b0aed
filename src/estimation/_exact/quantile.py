"""Pinball loss, and with it absolute loss, which is twice the pinball loss at q = 1/2."""

import math
from dataclasses import replace

import numpy as np

from estimation._exact.arrays import Array
from estimation._exact.basis import Basis
from estimation._exact.errors import Unresolved
from estimation._exact.interior_point import guess_vertex
from estimation._exact.refinement import Estimate, typical
from estimation._exact.simplex import Program, Vertex, descend
from estimation._exact.sparse import Sparse

_NUDGE = 2.0**-34  # far above rounding, and far below anything that data can show
_ROUNDS = 40
_FEW_ROWS = 4000
_FEW_COLUMNS = 16


def quantile(zero: Estimate, q: float) -> Estimate:
    """Return an estimate with the least average pinball loss.

    Ties can trap the simplex method, so it runs on slightly nudged residuals. Its vertex is
    then checked against the true ones: it is a minimum if every observation lies on the side
    that the walk took it to be on. If not, a new round starts there with a smaller nudge.
    """
    q = max(q, 1e-100)  # Lower levels have the same minimizers, but their squares underflow.
    basis, random = zero.basis, np.random.default_rng(0)
    program, transform = _program(basis, q)
    estimate, scale, last_gap, vertex = zero, typical(zero.y), math.inf, None
    for _ in range(_ROUNDS):
        if not estimate.residuals.any():
            return estimate
        nudged = random.uniform(-_NUDGE, _NUDGE, len(zero.y))
        nudged *= np.abs(estimate.residuals) + scale
        nudged += estimate.residuals
        nudged = basis.rooted(nudged)
        vertex = _best_vertex(replace(program, y=nudged), vertex, random)
        if vertex is None:
            continue
        estimate = _through(estimate, vertex, program.costs, transform)
        if not vertex.optimal:
            scale, vertex = typical(estimate.residuals), None
            continue
        # No fit can improve on the total loss by more than the sum of the misplaced residuals.
        misplaced = estimate.residuals * np.sign(vertex.slopes) < 0
        if not misplaced.any():
            return estimate
        scale = float(np.abs(estimate.residuals[misplaced]).max())
        sizes = basis.weighted(np.abs(estimate.residuals))
        gap, total = sizes[misplaced].sum(), min(q, 1 - q) * sizes.sum()
        if scale <= 1e-18 * estimate.size and (gap <= 1e-15 * total or gap > last_gap / 100):
            return estimate  # What is misplaced is rounding: too small to matter, or to shrink.
        last_gap = gap
    raise Unresolved


def _program(basis: Basis, q: float) -> tuple[Program, Array]:
    """Return the linear program, still without y, and the matrix from its steps to coefficients.

    Of tied fits it prefers the lowest on average, and then an arbitrary but fixed direction.
    Neither depends on the order of the rows, or on whether a row is repeated or weighted.
    """
    m, n = basis.columns.shape
    matrix: Array | Sparse
    if isinstance(basis.matrix, Sparse) and basis.well_conditioned:  # Keep the zeros.
        matrix, transform = (
            basis.matrix.scaled(1 / basis.lengths, basis.roots),
            np.diag(1 / basis.lengths),
        )
    else:
        matrix, transform = basis.vectors, basis.transform
    costs = basis.rooted(np.ones(n))
    arbitrary = np.sin(np.arange(1.0, m + 1)) @ transform
    tilt = matrix @ costs + arbitrary * (1e-5 * math.sqrt(basis.weight / (arbitrary @ arbitrary)))
    return Program(matrix, np.empty(0), costs, q, basis.noise, tilt), transform


def _through(estimate: Estimate, vertex: Vertex, roots: Array, transform: Array) -> Estimate:
    """Move an estimate until it passes through the vertex's observations."""
    rows, roots = vertex.rows, roots[vertex.rows]
    for _ in range(10):
        estimate = estimate.changed(transform @ ((roots * estimate.residuals[rows]) @ vertex.edges))
        if np.abs(estimate.residuals[rows]).max() <= 1e-26 * estimate.size:
            break
    estimate.residuals[rows] = 0
    return estimate


def _best_vertex(
    program: Program, last: Vertex | None, random: np.random.Generator
) -> Vertex | None:
    """Find the best vertex, looking closely at as few observations as possible.

    Only the side of a distant observation matters. So fit a sample, hold the observations far
    from that fit on their sides, and solve for the near ones (Portnoy and Koenker, 1997). If
    none of the far ones has changed sides, the answer is exact for all. The program's y is spent.
    """
    matrix, m, n = program.matrix, len(program.matrix), len(program.y)
    size = int(1.2 * math.sqrt(m) * n ** (2 / 3))
    if n < max(_FEW_ROWS, 4 * size) or not isinstance(matrix, np.ndarray):
        return descend(program, last.rows) if last else _afresh(program)

    # Sampling in proportion to √leverage keeps rare kinds of row, such as a rare indicator's.
    reaches = program.reach()
    chance = reaches * program.costs
    chance = np.minimum(chance * (size / chance.sum()), 1)
    rows = np.flatnonzero(random.random(n) < chance)
    sample = program.only(rows)
    rough = None if last else _afresh(replace(sample, costs=sample.costs / chance[rows]))
    start = np.zeros(m) if rough is None else rough.step

    program.y[:] -= start @ matrix
    with np.errstate(divide="ignore", over="ignore", invalid="ignore"):
        distance = np.abs(program.y) / reaches
    del reaches, chance, sample
    while (size := 2 * size) < n:
        rows = np.flatnonzero(distance <= np.partition(distance, size)[size])
        slopes = program.slopes(program.y < 0)
        slopes[rows] = 0
        part = replace(program.only(rows), pull=matrix @ slopes)
        near = descend(part) if last else _afresh(part)
        if near is not None:
            crossed = (program.y - near.step @ matrix) * np.sign(slopes) < 0
            if not crossed.any():
                slopes[rows] = near.slopes
                return replace(near, rows=rows[near.rows], slopes=slopes)
            if np.count_nonzero(crossed) < size:
                distance[crossed] = 0
    return descend(program)


def _afresh(program: Program) -> Vertex | None:
    """Solve a program, with a head start if it has many columns."""
    wide = _FEW_COLUMNS < len(program.matrix) < len(program.y)
    guess = guess_vertex(program) if wide else None
    return descend(program, *guess) if guess else descend(program)
