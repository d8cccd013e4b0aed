"""Branch and bound for the constant model: the lowest point of a curve with many valleys.

Cut the line into cells. Each row's loss at a few points gives a floor under the curve in each
cell, and a cell whose floor is above the lowest point yet seen is dropped. The rest are cut
finer. The floors hold if each row's loss has no hidden dip, other than at its own observation.
"""

import numpy as np

from estimation._exact.arrays import Array
from estimation._exact.search.objective import ROUNDING, Objective

_PARTS = 4
_ROUNDS = 400
_BUDGET = 10**8  # losses to compute, unless the rows are so many that this allows too few rounds
_BATCH = 60_000


class Curve:
    """The average loss of a constant, or with ``sign=-1`` its negative, and its lowest point."""

    def __init__(self, objective: Objective, sign: int = 1) -> None:
        self.objective, self.sign = objective, sign
        self.own = np.nan_to_num(sign * objective.losses(objective.y), nan=np.inf, posinf=np.inf)
        self.ordered = np.sort(objective.y)
        self.theta, self.value, self.rounding = np.nan, np.inf, 0.0

    def search(self, edges: Array, ceiling: float = np.inf) -> None:
        """Find the lowest point between some increasing edges, if it is below the ceiling."""
        n = len(self.objective.y)
        count, span = max(2, min(_BATCH // (n * _PARTS), 64)), max(2, _BATCH // n)
        runs = (edges[np.newaxis, i : i + span + 1] for i in range(0, len(edges) - 1, span))
        cells = np.hstack([self._cells(run, even=False) for run in runs])
        for _ in range(min(max(_BUDGET // (n * _PARTS * count), 25), _ROUNDS)):
            low, high, floor, _ = cells
            target = min(self.value - 50 * self.rounding, ceiling)
            cells = cells[:, (floor < target) & (np.nextafter(low, high) < high)]
            if not cells.size:
                break
            # Cut the cells with the lowest floors, and those with the lowest ends.
            chosen = np.zeros(cells.shape[1], dtype=bool)
            chosen[cells[2:].argsort(axis=1)[:, : count // 2]] = True
            low, high = cells[:2, chosen, np.newaxis]
            cuts = low + (high - low) * np.linspace(0, 1, _PARTS + 1)
            cuts[:, -1:] = high
            self._try_observations(low[:, 0], high[:, 0])
            cells = np.hstack([cells[:, ~chosen], self._cells(cuts, even=True)])

    def look(self, thetas: Array) -> tuple[Array, Array]:
        """Return each row's loss at some constants, and their averages. Remember the lowest."""
        objective = self.objective
        losses = self.sign * objective.losses(thetas[:, np.newaxis] * objective.shapes)
        losses[np.isnan(losses)] = np.inf
        values = losses @ objective.shares
        values[np.isnan(values)] = np.inf
        best = values.argmin()
        if values[best] < self.value:
            self.theta, self.value = float(thetas[best]), float(values[best])
            self.rounding = ROUNDING * float(np.abs(losses[best]) @ objective.shares)
        return losses, values

    def _try_observations(self, low: Array, high: Array) -> None:
        """Look at the middle observation in each cell, since a loss may dip at it alone."""
        first, last = self.ordered.searchsorted(low, "right"), self.ordered.searchsorted(high)
        if (some := first < last).any():
            self.look(self.ordered[(first + last)[some] // 2])

    def _cells(self, cuts: Array, even: bool) -> Array:
        """Return the ends, floor and lower end's value of each cell between cuts in a row."""
        y, shares = self.objective.y, self.objective.shares
        losses, values = self.look(cuts.ravel())
        losses, values = losses.reshape(*cuts.shape, -1), values.reshape(cuts.shape)
        low, high = cuts[:, :-1], cuts[:, 1:]
        least, ends = (
            np.minimum(losses[:, :-1], losses[:, 1:]),
            np.minimum(values[:, :-1], values[:, 1:]),
        )
        floor = least @ shares
        if even:  # Rows that rise and fall in straight lines cancel, so only their bends count.
            bends = np.abs(np.diff(losses, 2, axis=1)).max(axis=1) @ shares
            floor = np.fmax(floor, ends - bends[:, np.newaxis])
        inside = (low[..., np.newaxis] < y) & (y < high[..., np.newaxis])
        dips = np.where(inside & (self.own < least), least - self.own, 0) @ shares
        floor = np.nan_to_num(floor - dips, nan=-np.inf, posinf=np.inf, neginf=-np.inf)
        return np.array([low, high, floor, ends]).reshape(4, -1)
