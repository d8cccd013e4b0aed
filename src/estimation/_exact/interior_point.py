"""A guess at the best vertex for pinball loss, by an interior point method.

The simplex method needs several pivots for each column, where this needs about 20 weighted
least squares fits however many columns there are. It is Mehrotra's predictor and corrector, on
the dual program: choose each row's slope between q − 1 and q so that the slopes balance.
"""

from collections.abc import Callable

import numpy as np

from estimation._exact.arrays import Array, Mask, Positions
from estimation._exact.gram import gram
from estimation._exact.refinement import typical
from estimation._exact.simplex import Program
from estimation._exact.sparse import Sparse

_STEPS = 60
_CLEAR = 100  # The rows of the vertex stand out when they weigh this much more than any other.


@np.errstate(all="ignore")
def guess_vertex(program: Program) -> tuple[Positions, Mask] | None:
    """Return the rows that the best fit seems to pass through, and those that lie below it."""
    try:
        return _follow_path(program)
    except np.linalg.LinAlgError:
        return None


def _follow_path(program: Program) -> tuple[Positions, Mask] | None:
    matrix, costs, m = program.matrix, program.costs, len(program.matrix)
    q = min(max(program.q, 1e-4), 1 - 1e-4)
    residuals = _tamed(program)
    # Lean slightly toward the tied vertex that the simplex method prefers, so that there is one.
    pull = program.pull - 1e-4 * min(q, 1 - q) * program.tilt
    # Each row's slope has room to fall and room to rise. Its residual is parts[1] − parts[0].
    room = np.array([(1 - q) * costs, q * costs])
    parts = np.array([np.maximum(-residuals, 0), np.maximum(residuals, 0)])
    parts += np.abs(residuals).mean() / 2
    signs = np.array([[1.0], [-1.0]])
    for _ in range(_STEPS):
        ratios = parts / room
        weights = 1 / ratios.sum(axis=0)
        standing = weights / costs**2
        order = standing.argpartition([-m - 1, -m])
        if not standing[order[-m]] < _CLEAR * standing[order[-m - 1]]:
            break
        solve = _solver(matrix, weights)
        imbalance = matrix @ (room[0] - (1 - q) * costs) + pull
        gap, aims = np.vdot(room, parts), -parts
        for correcting in False, True:
            wish = weights * (aims[0] - aims[1])
            change = signs * (wish - weights * (solve(matrix @ wish + imbalance) @ matrix))
            growth = aims - ratios * change
            far, deep = (
                1 / max(1, -1.0001 * (d / v).min()) for d, v in [(change, room), (growth, parts)]
            )
            if not correcting:
                left = np.vdot(room + far * change, parts + deep * growth)
                aims = ((left / gap) ** 3 * gap / room.size - change * growth) / room - parts
        room += far * change
        parts += deep * growth
    return (order[-m:], parts[0] > parts[1]) if np.isfinite(standing).all() else None


def _tamed(program: Program) -> Array:
    """Return least squares residuals of size 1, with no extreme outlier and no tie."""
    matrix, y = program.matrix, program.y / typical(program.y)
    y = y.clip(-1e4, 1e4)
    y -= _solver(matrix, np.ones(len(y)))(matrix @ y) @ matrix
    y /= typical(y)
    return y + np.random.default_rng(0).uniform(-1e-5, 1e-5, len(y))


def _solver(matrix: Array | Sparse, weights: Array) -> Callable[[Array], Array]:
    """Return a function that solves the weighted normal equations."""
    inner = gram(matrix, weights)
    if not isinstance(matrix, Sparse):
        return lambda right: np.asarray(np.linalg.solve(inner, right))
    # Columns that share no row have a diagonal block, which costs nothing to eliminate.
    easy, hard = matrix.disjoint, ~matrix.disjoint
    diagonal, rows = inner.diagonal()[easy], inner[hard]
    link = rows[:, easy] / diagonal
    rest = rows[:, hard] - link @ rows[:, easy].T

    def solve(right: Array) -> Array:
        answer = np.empty(len(right))
        answer[hard] = np.linalg.solve(rest, right[hard] - link @ right[easy])
        answer[easy] = right[easy] / diagonal - answer[hard] @ link
        return answer

    return solve
