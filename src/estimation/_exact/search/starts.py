"""The lowest valley of a linear model whose loss is not convex, from many seeded starts.

A fit through m rows chosen at random is near the best one whenever those rows are typical, even
if many others are outliers. Such fits compete with least squares and with some robust fits, and
the best few are followed downhill. With many rows, a sample does the early judging.
"""

from dataclasses import replace

import numpy as np

from estimation._exact.arrays import Array, Positions
from estimation._exact.search.local import along_kinks, local_minimum
from estimation._exact.search.newton import newton
from estimation._exact.search.objective import HAIR, WIDE, Objective

_SAMPLE = 40  # rows for each coefficient, and at least ten times as many in all
_EFFORT = 100_000
_REWEIGHTINGS = 8
_GENERATIONS = 60
_CHILDREN = 16


def lowest_valley(objective: Objective, start: Array, columns: Array) -> Array:
    """Return the lowest point that is reached from any start, given the design's own columns."""
    random = np.random.default_rng(0)
    sample, size = objective, _SAMPLE * max(len(start), 10)
    if len(objective.y) > 3 * size and objective.portable:
        rows = _rows_at(objective, (np.arange(size) + random.random(size)) / size)
        sample, columns = objective.only(rows, np.ones(size)), columns.take(rows, axis=1)
    if not objective.loss.smooth:  # It may reward a row only for being hit exactly.
        sample = replace(sample, hair=HAIR * objective.spread)
    m, n = sample.shapes.shape
    count = min(max(_EFFORT // (n + 3 * m * m), 100), 1000)  # Small problems get the most starts.
    robust = _robust_fits(sample, columns)
    drawn = _through_rows(sample, robust[0], count, random)
    best = np.unique(sample.values(drawn), return_index=True)[1][: count // 30]
    points = _reweighted(sample, np.vstack([start, robust, drawn[best]]))

    valleys = _one_for_each_valley(sample, points)[:6]
    if len(valleys) > 1 and n < len(objective.y):
        values = objective.values(valleys)  # Leave out those that are far behind.
        valleys = valleys[values - values.min() <= 0.1 * (values.max() - values.min())]
    first = newton(objective, valleys[0])
    if first is not None or objective.loss.smooth:
        ends = [along_kinks(objective, valleys[0]) if first is None else first]
        ends += [local_minimum(objective, point) for point in valleys[1:]]
    else:
        objective = replace(objective, hair=sample.hair)
        points = _shaken(sample, points[sample.values(points).argsort()[:12]], random)
        ends = [_exchanged(objective, points[objective.values(points).argmin()], random)]
        ends.append(along_kinks(objective, ends[0]))
    return ends[objective.values(np.array(ends)).argmin()]


def _rows_at(objective: Objective, places: Array) -> Positions:
    """Return the rows at some places between 0 and 1, where each row is as wide as its share."""
    return objective.shares[:-1].cumsum().searchsorted(places)


def _robust_fits(objective: Objective, columns: Array) -> Array:
    """Return four rough fits that resist outliers, each reweighted from the median of y.

    Two are under absolute loss, and two are least squares for the nearer half of the rows. One
    of each pair also leaves out the half of the rows whose x is least usual.
    """
    shapes, y, shares = objective.shapes, objective.y, objective.shares
    half = len(y) // 2
    # In the basis, a cluster of outliers would have shrunk the very direction that it lies in.
    gaps = np.abs(columns - np.sort(columns)[:, [half]])
    distances = ((gaps / (gaps.mean(axis=1, keepdims=True) + 1e-300)) ** 2).sum(axis=0)
    usual = distances <= np.partition(distances, half)[half]
    weights = np.array([shares, shares * (usual + 1e-9)])
    points = np.tile(objective.center * (shapes @ shares), (4, 1))
    for _ in range(min(max(len(shapes) - 2, _REWEIGHTINGS), 30)):
        misses = points @ shapes - y
        sizes = np.abs(misses) + 1e-6 * objective.spread
        nearer = sizes[2:] <= np.partition(sizes[2:], half)[:, [half]]
        bends = np.concatenate([weights / sizes[:2], weights * nearer])
        points -= _steps(_curvatures(shapes, bends), (bends * misses) @ shapes.T)
    return points


def _through_rows(
    objective: Objective, near: Array, count: int, random: np.random.Generator
) -> Array:
    """Return fits through rows chosen at random. What those leave open is taken from a point."""
    m, n = objective.shapes.shape
    rows = _rows_at(objective, random.random((count, min(m, n))))
    chosen = objective.shapes.T[rows]
    misses = (objective.y - near @ objective.shapes)[rows]
    amounts = _steps(chosen @ chosen.mT, misses, floor=1e-15)
    return np.asarray(near + (amounts[:, np.newaxis] @ chosen)[:, 0])


def _reweighted(objective: Objective, points: Array) -> Array:
    """Return the points after each has been moved well down its valley."""
    shapes, values = objective.shapes, objective.values(points)
    scale = objective.scale(points[values.argmin()] @ shapes)
    for _ in range(_REWEIGHTINGS):
        # Replace each row's loss with the parabola around y that has the same slope.
        z = points @ shapes
        slopes = objective.slopes(z, scale, WIDE)
        slopes[~np.isfinite(slopes)] = 0
        bends = np.abs(slopes) / (np.abs(z - objective.y) + WIDE * scale)
        curvatures = _curvatures(shapes, bends * objective.shares)
        if objective.spring is not None:
            curvatures += 2 * objective.spring
        steps = _steps(curvatures, objective.gradient(points, slopes))
        # Those parabolas bend more than the loss does, so a longer step is often better.
        trials = points[:, np.newaxis] - np.array([[1], [1.8]]) * steps[:, np.newaxis]
        _keep_lowest(objective, points, values, trials)
        if not np.abs(steps).max() > 0.01 * scale:
            break
    return points


def _one_for_each_valley(objective: Objective, points: Array) -> Array:
    """Return the points from the lowest up, less those with no ridge between them and a lower."""
    values = objective.values(points)
    points, values = points[values.argsort()], np.sort(values)
    kept = []
    while len(points):
        kept.append(points[0])
        halfway = objective.values((points + points[0]) / 2)
        apart = halfway > (values + values[0]) / 2 + 1e-12 * abs(values[0])
        points, values = points[1:][apart[1:]], values[1:][apart[1:]]
    return np.array(kept)


def _shaken(objective: Objective, points: Array, random: np.random.Generator) -> Array:
    """Return the points after random moves of every size. Slopes are no guide among steps."""
    values, (count, m) = objective.values(points), points.shape
    scale = max(objective.scale(points[0] @ objective.shapes), objective.spread / 100)
    for generation in range(_GENERATIONS):
        sizes = scale / m**0.5 * 10 ** random.uniform(-2.5, 0.5, (count, _CHILDREN, 1))
        moves = sizes * random.standard_normal((count, _CHILDREN, m))
        _keep_lowest(objective, points, values, points[:, np.newaxis] + moves)
        if generation > _GENERATIONS // 2 and generation % 4 == 0:  # The best replaces the worst.
            best, worst = values.argmin(), values.argmax()
            points[worst], values[worst] = points[best], values[best]
    return points


def _exchanged(objective: Objective, point: Array, random: np.random.Generator) -> Array:
    """Return the best of a point and some fits through rows near it, as cusps at 0 call for."""
    m, n = objective.shapes.shape
    for _ in range(2):
        rows = np.abs(objective.y - point @ objective.shapes).argsort()[: 3 * m + 8]
        near = objective.only(rows, np.ones(len(rows)))
        count = min(10 + 10**6 // (n + 10 * m * m), 300)
        points = np.vstack([point, _through_rows(near, point, count, random)])
        point = points[objective.values(points).argmin()]
    return point


def _keep_lowest(objective: Objective, points: Array, values: Array, trials: Array) -> None:
    """Replace each point with the best of its trials, if that is no higher."""
    scores = objective.values(trials.reshape(-1, trials.shape[-1])).reshape(trials.shape[:-1])
    best, lowest = scores.argmin(axis=1), scores.min(axis=1)
    lower = (lowest <= values) & (lowest < np.inf)
    points[lower], values[lower] = trials[lower, best[lower]], lowest[lower]


def _curvatures(shapes: Array, bends: Array) -> Array:
    return np.asarray((shapes * bends[:, np.newaxis]) @ shapes.T)


def _steps(matrices: Array, right: Array, floor: float = 1e-12) -> Array:
    """Solve many symmetric systems, each made a little stiffer in case it is singular."""
    diagonals = np.einsum("kii->ki", matrices)
    diagonals += floor * diagonals.sum(axis=1, keepdims=True) + 1e-300
    return np.asarray(np.linalg.solve(matrices, right[..., np.newaxis])[..., 0])
