"""Find the valleys worth going down, for a linear model whose loss is not convex.

A fit through m rows chosen at random is near the best one whenever those rows are typical, even
if almost half of the others are outliers. Many such fits are scored, and the best few improved.
"""

import numpy as np

from estimation._exact.arrays import Array
from estimation._exact.search.objective import WIDE, Objective

_FINALISTS = 12
_REWEIGHTINGS = 8
_GENERATIONS = 40
_CHILDREN = 16


def through_rows(
    objective: Objective, near: Array, count: int, random: np.random.Generator
) -> Array:
    """Return fits through rows chosen at random. What those leave open is taken from a point."""
    m, n = objective.shapes.shape
    chances = objective.shares.cumsum()
    rows = chances.searchsorted(random.random((count, min(m, n))) * chances[-1])
    chosen = objective.shapes.T[rows]
    inner = chosen @ chosen.mT
    np.einsum("kii->ki", inner)[:] *= 1 + 1e-12  # A row may come twice.
    inner += 1e-30 * np.eye(rows.shape[1])
    misses = (objective.y - near @ objective.shapes)[rows]
    return np.asarray(near + (np.linalg.solve(inner, misses[..., np.newaxis]).mT @ chosen)[:, 0])


def finalists(objective: Objective, points: Array) -> Array:
    """Return the lowest few of some points, each moved well down its valley, the lowest first."""
    values = objective.values(points)
    best = np.unique(values, return_index=True)[1][:_FINALISTS]
    points, values = points[best], values[best]
    shapes, scale = objective.shapes, objective.scale(points[0] @ objective.shapes)
    for _ in range(_REWEIGHTINGS):
        # Replace each row's loss with the parabola around y that has the same slope.
        z = points @ shapes
        slopes = np.nan_to_num(objective.slopes(z, scale, WIDE), posinf=0, neginf=0)
        bends = np.abs(slopes) / (np.abs(z - objective.y) + WIDE * scale) * objective.shares
        curvature = (shapes * bends[:, np.newaxis]) @ shapes.T
        if objective.spring is not None:
            curvature += 2 * objective.spring
        floor = 1e-10 * np.einsum("kii->k", curvature) + 1e-300
        curvature += floor[:, np.newaxis, np.newaxis] * np.eye(len(shapes))
        steps = np.linalg.solve(curvature, objective.gradient(points, slopes)[..., np.newaxis])
        if not _keep_lower(objective, points, values, (points - steps[..., 0])[:, np.newaxis]):
            break
    return points[values.argsort()]


def shaken(objective: Objective, points: Array, random: np.random.Generator) -> Array:
    """Return the points after random moves of every size. Slopes are no guide among steps."""
    points, values = points.copy(), objective.values(points)
    count, m = points.shape
    scale = max(objective.scale(points[0] @ objective.shapes), objective.spread / 100)
    for generation in range(_GENERATIONS):
        sizes = scale / m**0.5 * 10 ** random.uniform(-2.5, 0.5, (count, _CHILDREN, 1))
        moves = sizes * random.standard_normal((count, _CHILDREN, m))
        _keep_lower(objective, points, values, points[:, np.newaxis] + moves, drift=True)
        if generation % 4 == 3 and generation > _GENERATIONS // 2:  # The best replaces the worst.
            order = values.argsort()
            points[order[-1]], values[order[-1]] = points[order[0]], values[order[0]]
    return points[values.argsort(kind="stable")]


def _keep_lower(
    objective: Objective, points: Array, values: Array, trials: Array, drift: bool = False
) -> bool:
    """Replace each point with the best of its trials, if lower or, to drift, level. Say if any."""
    scores = objective.values(trials.reshape(-1, trials.shape[-1])).reshape(trials.shape[:-1])
    best, lowest = scores.argmin(axis=1), scores.min(axis=1)
    lower = lowest <= values if drift else lowest < values
    points[lower], values[lower] = trials[lower, best[lower]], lowest[lower]
    return bool(lower.any())
