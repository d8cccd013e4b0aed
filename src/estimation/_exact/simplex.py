"""The simplex method for pinball loss (``absolute-loss-linear-program``).

The total loss is convex and piecewise linear in the m coefficients, so it is least at a
vertex: a fit that passes through m of the observations. From a vertex, an edge frees one of
them and keeps the rest. Walk down edges until none leads down.
"""

import math
from dataclasses import dataclass, replace

import numpy as np

from estimation._exact.arrays import Array, Mask, Positions
from estimation._exact.sparse import Sparse


@dataclass(frozen=True, eq=False)
class Program:
    """Minimize Σ costs · pinball(y − step @ matrix) − pull · step, over the step.

    ``pull`` is the sum of slope × row over any observations left out, which are taken to stay
    on their own side of the fit. Of several best steps, the one least along ``tilt`` is wanted.
    ``noise`` is the relative rounding error of the matrix, whose rows are no longer than 1.
    """

    matrix: Array | Sparse
    y: Array
    costs: Array
    q: float
    noise: float
    tilt: Array
    pull: Array | float = 0.0

    def slopes(self, below: Mask) -> Array:
        """Return the slope of each observation's loss, given its side of the fit."""
        return np.asarray((self.q - below) * self.costs)

    def reach(self) -> Array:
        """Return the most that a step of length 1 can move the fit at each observation."""
        entries = self.matrix.values if isinstance(self.matrix, Sparse) else self.matrix
        return np.asarray(np.sqrt(np.einsum("ij,ij->j", entries, entries)))

    def only(self, rows: Positions) -> "Program":
        """Return the program for some of the observations."""
        matrix = self.matrix.take(rows, axis=1)
        return replace(self, matrix=matrix, y=self.y[rows], costs=self.costs[rows])


@dataclass(frozen=True, eq=False)
class Vertex:
    """Where a walk ended.

    ``slopes`` is the slope of the loss at each residual: positive above the fit, negative below
    it, and 0 for the ``rows`` that it passes through. Edge j raises the fit by 1 at ``rows[j]``,
    and leaves it alone at the other rows.
    """

    step: Array
    rows: Positions
    edges: Array
    slopes: Array
    optimal: bool


@np.errstate(divide="ignore", over="ignore", invalid="ignore")
def descend(
    program: Program, start: Positions | None = None, below: Mask | None = None
) -> Vertex | None:
    """Walk to the vertex of least loss, or return None if the program has none.

    The walk begins at the vertex through the rows in ``start``, if they make one. ``below`` then
    suggests a side for each observation that lies all but on that fit.
    """
    matrix, q, m = program.matrix, program.q, len(program.matrix)
    walk = _Walk(program)
    if start is None or not walk.jump(start, below):
        for _ in range(min(m, 5)):  # Steepest descent covers the first stretch in fewer moves.
            downhill = program.pull + matrix @ walk.slopes
            if length := math.sqrt(downhill @ downhill):
                walk.move(downhill / length, fall=length)

    outside = float(np.linalg.norm(program.pull))
    for _ in range(100 * (m + 2)):
        gains = walk.edges @ (program.pull + matrix @ walk.slopes)
        lengths = np.sqrt(np.einsum("ij,ij->i", walk.edges, walk.edges))
        doubt = 4 * program.noise * (outside + math.sqrt(walk.slopes @ walk.slopes)) * lengths
        if walk.held < m:  # Not at a vertex yet: settle one more coefficient.
            j, upward = walk.held, gains[walk.held] > 0
            fall = abs(gains[j]) - doubt[j] / 2
            if not (walk.pivot(j, upward, fall) or (fall <= 0 and walk.pivot(j, not upward, 0))):
                return None
            continue
        # Leaving rows[j] costs 1 − q upward and q downward. Take the steepest edge.
        costs = program.costs[walk.rows]
        up, down = gains - (1 - q) * costs, -gains - q * costs
        falls = np.maximum(up, down) - doubt
        j = int((falls / lengths).argmax())
        if falls[j] > 0:
            if not walk.pivot(j, up[j] > down[j], falls[j] + doubt[j] / 2):
                return None
            continue
        # This is a minimum. Follow any level edge that leads down the tilt.
        leans = walk.edges @ program.tilt / lengths
        level = np.where(leans < 0, up, down) > -doubt / 4
        j = int((np.abs(leans) * level).argmax())
        if level[j] and abs(leans[j]) > 1e-12 and walk.pivot(j, leans[j] < 0, 0.0):
            continue
        if not walk.stale:
            return walk.vertex(optimal=True)
        walk.refresh()
    walk.refresh()
    return walk.vertex(optimal=False)


class _Walk:
    """A moving fit: its coordinates so far, its residuals, and the loss's slope at each."""

    def __init__(self, program: Program) -> None:
        self.program, m = program, len(program.matrix)
        self.blur = 16 * program.noise * program.reach()
        self.step = np.zeros(m)
        self.residuals, self.slopes = program.y.copy(), program.slopes(program.y < 0)
        self.crossings = len(program.y) // 16  # in the last move, as a guess for the next
        # The first few places in ``rows`` are held. Each of the rest fixes a coordinate.
        self.rows, self.held = np.zeros(m, dtype=np.intp), 0
        self.normals: Array = np.eye(m)
        self.edges: Array = np.eye(m)  # the inverse of the normals
        self.stale = 0  # pivots since ``edges`` was computed afresh

    def vertex(self, optimal: bool) -> Vertex:
        return Vertex(self.step, self.rows, self.edges, self.slopes, optimal)

    def refresh(self) -> None:
        self.edges, self.stale = np.asarray(np.linalg.inv(self.normals)), 0

    def jump(self, rows: Positions, below: Mask | None) -> bool:
        """Go to the vertex through some rows, and say whether they made one."""
        program = self.program
        normals = program.matrix.take(rows, axis=1)
        try:
            edges = np.asarray(np.linalg.inv(normals))
        except np.linalg.LinAlgError:
            return False
        if not np.abs(edges).max() * np.abs(normals).max() < 1e9:
            return False
        self.rows, self.held, self.normals, self.edges = rows.copy(), len(rows), normals, edges
        self.step = program.y[rows] @ edges
        self.residuals -= self.step @ program.matrix
        sides = self.residuals < 0
        if below is not None:
            sizes = np.abs(self.residuals)
            sides = np.where(sizes < 1e-7 * sizes[sizes < np.inf].mean(), below, sides)
        self.slopes = program.slopes(sides)
        self.residuals[rows], self.slopes[rows] = np.inf, 0
        return True

    def pivot(self, j: int, upward: bool, fall: float) -> bool:
        """Follow edge j to its lowest point, and say whether it has one."""
        stop = self.move(self.edges[j] if upward else -self.edges[j], fall)
        if stop is None:
            return False
        row, distance = stop
        if j < self.held:
            left = self.rows[j]
            self.residuals[left] = -distance if upward else distance
            self.slopes[left] = (self.program.q - upward) * self.program.costs[left]
        # An infinite residual means that no move will meet the row.
        self.rows[j], self.residuals[row], self.slopes[row] = row, np.inf, 0
        self.held = max(self.held, j + 1)
        self.normals[:, j] = normal = self.program.matrix.take(self.rows[j : j + 1], axis=1)[:, 0]
        self.stale += 1
        if self.stale > len(normal) // 8:
            self.refresh()
        else:  # Only one normal has changed, so the inverse changes by a matrix of rank one.
            rises = self.edges @ normal
            edge = self.edges[j] / rises[j]
            self.edges -= rises[:, None] * edge
            self.edges[j] = edge
        return True

    def move(self, direction: Array, fall: float) -> tuple[int, float] | None:
        """Move until the loss stops falling, and return the row that stops it and the distance.

        The loss falls at the rate ``fall`` at first. Return None if nothing stops it.
        """
        np.copysign(self.residuals, self.slopes, out=self.residuals)  # Even a 0 has a side.
        rise = direction @ self.program.matrix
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
        sides = self.program.q - (self.slopes[crossed] > 0)
        self.slopes[crossed] = sides * self.program.costs[crossed]
        return row, distance

    def _meet(self, rise: Array, fall: float) -> Positions | None:
        """Return the rows that the fit meets, in order, until the loss stops falling.

        Each takes its cost times ``|rise|`` off the rate of fall. Only the nearest need sorting.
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
            last = (np.abs(rise[ahead]) * self.program.costs[ahead]).cumsum().searchsorted(fall)
            if last < len(ahead):
                return ahead[: last + 1]
            if not some:
                return None
            count *= 8
