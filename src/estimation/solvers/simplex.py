"""The simplex method for pinball loss (``absolute-loss-linear-program``).

The total loss is convex and piecewise linear in the k coefficients, so it is least at a
vertex: a fit that passes through k of the observations. From a vertex, an edge frees one of
them and keeps the rest. Walk down edges until none leads down.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from estimation.numeric import Array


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
    return q - (residuals < 0)


@np.errstate(divide="ignore", over="ignore", invalid="ignore")
def descend(
    basis: Array, residuals: Array, q: float, noise: float, pull: Array | float = 0.0
) -> Vertex | None:
    """Walk to the vertex of least loss, or return None if these observations have none.

    ``pull`` is the sum of slope × row over any observations left out, which are taken to stay
    on their own side of the fit. ``noise`` is the relative error of ``basis``.
    """
    k = len(basis)
    residuals, slopes = residuals.copy(), slopes_at(residuals, q)
    step, rows, held = np.zeros(k), np.zeros(k, dtype=np.intp), np.eye(k)
    outside, guess = float(np.linalg.norm(pull)), len(residuals) // 8
    for pivot in range(100 * (k + 2)):
        # Edge j raises the fit by 1 at rows[j], and leaves it alone at the other rows.
        edges = np.linalg.inv(held).T
        gains = edges @ (pull + basis @ slopes)
        lengths = np.sqrt((edges * edges).sum(axis=1))
        doubt = 4 * noise * (outside + np.sqrt(slopes @ slopes)) * lengths
        if pivot < k:  # Not at a vertex yet: settle one more coefficient.
            j, fall = pivot, abs(gains[pivot])
        else:  # Leaving rows[j] costs 1 − q upward and q downward.
            falls = np.maximum(gains - (1 - q), -gains - q)
            j = int(((falls - doubt) / lengths).argmax())
            fall = falls[j]
            if fall <= doubt[j]:
                return Vertex(step, rows, slopes, optimal=True)
        upward = gains[j] > 0
        edge = edges[j] if upward else -edges[j]
        rise = edge @ basis

        met = _line_search(residuals, rise, fall - doubt[j] / 2, guess)
        if met is None:
            return None
        crossed, entering, guess = met[:-1], met[-1], 4 * len(met)
        distance = residuals[entering] / rise[entering]
        step += distance * edge
        residuals -= distance * rise
        slopes[crossed] = q - (slopes[crossed] > 0)
        if pivot >= k:
            residuals[rows[j]], slopes[rows[j]] = distance, q - upward
        # An infinite residual keeps a held row out of the next search.
        residuals[entering], slopes[entering] = np.inf, 0
        np.copysign(residuals, slopes, out=residuals)
        rows[j], held[j] = entering, basis[:, entering]
    return Vertex(step, rows, slopes, optimal=False)


def _line_search(residuals: Array, rise: Array, fall: float, guess: int) -> NDArray[np.intp] | None:
    """Return the observations that the fit meets, in order, until the loss stops falling.

    The loss falls at the rate ``fall`` at first, and each observation that the fit crosses
    takes its own ``|rise|`` off that rate. Only the nearest few need sorting.
    """
    nearness = rise / residuals  # 1 / distance, and negative if the fit is moving away
    count = guess + 64
    while True:
        if 4 * count < len(rise):
            ahead = nearness.argpartition(-count)[-count:]
            ahead = ahead[nearness[ahead] > 0]
        else:
            ahead, count = (nearness > 0).nonzero()[0], len(rise) + 1
        ahead = ahead[nearness[ahead].argsort()[::-1]]
        last = np.abs(rise[ahead]).cumsum().searchsorted(fall)
        if last < len(ahead):
            return ahead[: last + 1]
        if len(ahead) < count:
            return None
        count *= 8
