"""The simplex method for pinball loss (``absolute-loss-linear-program``).

The total loss is convex and piecewise linear in the k coefficients, so it is least at a
vertex: a fit that passes through k of the observations. From a vertex, an edge frees one of
them and keeps the rest. Walk down edges until none leads down.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from estimation._tables.numeric import Array


@dataclass(frozen=True, eq=False)
class Vertex:
    """Where a walk ended.

    ``slopes`` is the slope of the loss at each residual: q above the fit, q − 1 below it, and
    0 for the ``rows`` that it passes through.
    """

    step: Array
    rows: NDArray[np.intp]
    slopes: Array
    optimal: bool


def slopes_at(residuals: Array, q: float) -> Array:
    """Return the slope of the pinball loss at each residual, counting 0 as above the fit."""
    return np.asarray(q - (residuals < 0))


def reach(basis: Array) -> Array:
    """Return the most that a step of length 1 can move the fit at each observation."""
    return np.asarray(np.sqrt(np.einsum("ij,ij->j", basis, basis)))


@np.errstate(divide="ignore", over="ignore", invalid="ignore")
def descend(
    basis: Array, residuals: Array, q: float, noise: float, pull: Array | float = 0.0
) -> Vertex | None:
    """Walk to the vertex of least loss, or return None if these observations have none.

    ``pull`` is the sum of slope × row over any observations left out, which are taken to stay
    on their own side of the fit. ``noise`` is the relative rounding error of ``basis``.
    """
    k = len(basis)
    walk = _Walk(basis, residuals, q, noise)
    for _ in range(min(k, 5)):  # Steepest descent covers the first stretch in fewer moves.
        downhill = pull + basis @ walk.slopes
        if length := float(np.linalg.norm(downhill)):
            walk.move(downhill / length, fall=length)

    rows, held, outside = np.zeros(k, dtype=np.intp), np.eye(k), np.linalg.norm(pull)
    for pivot in range(100 * (k + 2)):
        # Edge j raises the fit by 1 at rows[j], and leaves it alone at the other rows.
        edges = np.linalg.inv(held).T
        gains = edges @ (pull + basis @ walk.slopes)
        lengths = np.sqrt((edges * edges).sum(axis=1))
        doubt = 4 * noise * (outside + math.sqrt(walk.slopes @ walk.slopes)) * lengths
        if pivot < k:  # Not at a vertex yet: settle one more coefficient.
            j, fall = pivot, abs(gains[pivot])
        else:  # Leaving rows[j] costs 1 − q upward and q downward. Take the steepest edge.
            falls = np.maximum(gains - (1 - q), -gains - q)
            j = int(((falls - doubt) / lengths).argmax())
            fall = falls[j]
            if fall <= doubt[j]:
                return Vertex(walk.step, rows, walk.slopes, optimal=True)
        upward = gains[j] > 0
        stop = walk.move(edges[j] if upward else -edges[j], fall - doubt[j] / 2)
        if stop is None:
            return None
        row, distance = stop
        if pivot >= k:
            walk.release(rows[j], distance, below=upward)
        walk.hold(row)
        rows[j], held[j] = row, basis[:, row]
    return Vertex(walk.step, rows, walk.slopes, optimal=False)


class _Walk:
    """A moving fit: its coordinates so far, its residuals, and the loss's slope at each."""

    def __init__(self, basis: Array, residuals: Array, q: float, noise: float) -> None:
        self.basis, self.q = basis, q
        self.blur = 16 * noise * reach(basis)
        self.step = np.zeros(len(basis))
        self.residuals, self.slopes = residuals.copy(), slopes_at(residuals, q)
        self.crossings = len(residuals) // 16  # in the last move, as a guess for the next

    def move(self, direction: Array, fall: float) -> tuple[int, float] | None:
        """Move until the loss stops falling, and return the row that stops it and the distance.

        The loss falls at the rate ``fall`` at first. Return None if nothing stops it.
        """
        np.copysign(self.residuals, self.slopes, out=self.residuals)  # Even a 0 has a side.
        rise = direction @ self.basis
        met, length = self._meet(rise, fall), math.sqrt(direction @ direction)
        # A row that moves by rounding alone, such as a copy of a held one, makes no vertex.
        if met is not None and abs(rise[met[-1]]) <= self.blur[met[-1]] * length:
            rise[np.abs(rise) <= self.blur * length] = 0
            met = self._meet(rise, fall)
        if met is None:
            return None
        crossed, row, self.crossings = met[:-1], met[-1], len(met)
        distance = self.residuals[row] / rise[row]
        self.step += distance * direction
        self.residuals -= distance * rise
        self.slopes[crossed] = self.q - (self.slopes[crossed] > 0)
        return row, distance

    def hold(self, row: int) -> None:
        """Keep a row on the fit. An infinite residual means that no move will meet it."""
        self.residuals[row], self.slopes[row] = np.inf, 0

    def release(self, row: int, distance: float, below: bool) -> None:
        """Leave a held row behind, at a distance from the fit."""
        self.residuals[row], self.slopes[row] = -distance if below else distance, self.q - below

    def _meet(self, rise: Array, fall: float) -> NDArray[np.intp] | None:
        """Return the rows that the fit meets, in order, until the loss stops falling.

        Each takes its own ``|rise|`` off the rate of fall. Only the nearest few need sorting.
        """
        nearness = rise / self.residuals  # 1 / distance, and negative if the fit moves away
        count = 2 * self.crossings + 32
        while True:
            if some := 4 * count < len(rise):
                ahead = nearness.argpartition(-count)[-count:]
                ahead = ahead[nearness[ahead] > 0]
            else:
                ahead = (nearness > 0).nonzero()[0]
            ahead = ahead[nearness[ahead].argsort()[::-1]]
            last = np.abs(rise[ahead]).cumsum().searchsorted(fall)
            if last < len(ahead):
                return ahead[: last + 1]
            if not some:
                return None
            count *= 8
