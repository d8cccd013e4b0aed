"""Branch and bound for the constant model: the lowest point of a curve with many valleys.

Cut the line into cells. Each row's loss at a few points gives a floor under the curve in each
cell, and a cell whose floor is above the lowest point yet seen is dropped. The rest are cut
finer. The floors hold unless a row's loss has a dip that leaves no trace at those points, and
that is not at its own observation.
"""

import numpy as np

from estimation._exact.arrays import Array
from estimation._exact.search.objective import ROUNDING, Objective

_PARTS = 4
_CUTS = np.linspace(0, 1, _PARTS + 1)
_BATCH = 60_000  # losses to compute at once
_BUDGET = 10**8  # losses to compute in all, unless that allows too few rounds
_FEWEST_ROUNDS, _MOST_ROUNDS = 25, 400


class Curve:
    """The average loss of a constant, or with ``sign=-1`` its negative, and its lowest point."""

    def __init__(self, objective: Objective, sign: int = 1) -> None:
        self.objective, self.sign = objective, sign
        self.own = sign * objective.losses(objective.y)
        self.ordered = np.sort(objective.y)
        self.theta, self.value, self.rounding = np.nan, np.inf, 0.0

    def search(self, edges: Array, ceiling: float = np.inf) -> None:
        """Find the lowest point between some increasing edges, if it is below the ceiling."""
        n = len(self.objective.y)
        count, span = max(2, min(_BATCH // (n * _PARTS), 64)), max(2, _BATCH // n)
        runs = (edges[np.newaxis, i : i + span + 1] for i in range(0, len(edges) - 1, span))
        cells = np.hstack([self._cells(run, even=False) for run in runs])
        for _ in range(min(max(_BUDGET // (n * _PARTS * count), _FEWEST_ROUNDS), _MOST_ROUNDS)):
            low, high, floor, _ = cells
            target = min(self.value - 50 * self.rounding, ceiling)
            least = np.maximum(np.nextafter(low, high), low + 1e-17 * self.objective.spread)
            cells = cells[:, (floor < target) & (least < high)]
            if not cells.size:
                break
            # Cut the cells with the lowest floors, and those with the lowest ends.
            chosen = np.zeros(cells.shape[1], dtype=bool)
            chosen[cells[2:].argsort(axis=1)[:, : count // 2]] = True
            low, high = cells[:2, chosen]
            cuts = low[:, np.newaxis] + np.outer(high - low, _CUTS)
            cuts[:, -1] = high
            self._try_observations(low, high)
            cells = np.hstack([cells[:, ~chosen], self._cells(cuts, even=True)])

    def look(self, thetas: Array) -> tuple[Array, Array]:
        """Return each row's loss at some constants, and their averages. Remember the lowest.

        Of constants that tie, up to rounding, remember the first.
        """
        objective = self.objective
        losses = self.sign * objective.losses(thetas[:, np.newaxis] * objective.shapes)
        losses[np.isnan(losses)] = np.inf
        values = losses @ objective.shares
        values[np.isnan(values)] = np.inf
        best = values.argmin()
        if values[best] < self.value:
            rounding = ROUNDING * float(np.abs(losses[best]) @ objective.shares)
            if not values[best] >= self.value - rounding:
                self.theta = float(thetas[best])
            self.value, self.rounding = float(values[best]), rounding
        tied = values <= self.value + self.rounding
        self.theta = float(thetas.min(where=tied, initial=self.theta))
        return losses, values

    def _try_observations(self, low: Array, high: Array) -> None:
        """Look at the middle observation in each cell, since a loss may dip at it alone."""
        first, last = self.ordered.searchsorted(low, "right"), self.ordered.searchsorted(high)
        if (some := first < last).any():
            self.look(self.ordered[(first + last)[some] // 2])

    def _cells(self, cuts: Array, even: bool) -> Array:
        """Return the ends, the floor and the lower end's value of each cell between cuts."""
        y, shares = self.objective.y, self.objective.shares
        losses, values = self.look(cuts.ravel())
        losses, values = losses.reshape(*cuts.shape, -1), values.reshape(cuts.shape)
        low, high = cuts[:, :-1], cuts[:, 1:]
        ends = np.minimum(values[:, :-1], values[:, 1:])
        least, rises = np.minimum(losses[:, :-1], losses[:, 1:]), np.diff(losses, axis=1)
        if even:
            # A row can sag below its ends by no more than it bends. One that is level somewhere
            # is taken to move in steps, and not to sag. Straight rises and falls cancel.
            bends = np.abs(np.diff(rises, axis=1)).max(axis=1)
            sags = (bends * rises.all(axis=1) @ shares)[:, np.newaxis]
            floor = np.fmax(least @ shares - sags, ends - (bends @ shares)[:, np.newaxis])
        else:  # A row that turns from falling to rising has a dip on one side of the turn.
            turns = np.zeros(losses.shape)
            falls, climbs = -rises[:, :-1], rises[:, 1:]
            turns[:, 1:-1] = np.where((falls > 0) & (climbs >= 0), np.maximum(falls, climbs), 0)
            floor = (least - np.maximum(turns[:, :-1], turns[:, 1:])) @ shares
        inside = (low[..., np.newaxis] < y) & (y < high[..., np.newaxis])
        floor -= np.where(inside & (self.own < least), least - self.own, 0) @ shares
        floor[np.isnan(floor)] = -np.inf
        floor[ends == np.inf] = np.inf
        return np.array([low, high, floor, ends]).reshape(4, -1)
