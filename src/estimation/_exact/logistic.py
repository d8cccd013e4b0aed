"""Log loss for a line in the log-odds, by Newton's method (``logistic-balance``)."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial

import numpy as np

from estimation._exact import products
from estimation._exact.arrays import Array
from estimation._exact.basis import Basis
from estimation._exact.design import Problem
from estimation._exact.errors import Unresolved
from estimation._exact.gram import WELL_CONDITIONED, gram, magnification, orthonormalize
from estimation._exact.refinement import Estimate
from estimation._exact.separation import refuse_one_class, refuse_separated
from estimation._exact.sparse import Sparse
from estimation.losses import LogLoss

_STEPS = 1000  # A step can add as little as 1 to the log-odds, and exp(−750) is 0.
_PATIENCE = 14  # steps, which is more than ordinary data needs
_SAMPLE = 400  # rows for each coefficient
_LOG_ODDS = 1e-11  # The last step leaves an error no larger than this in any of them.


@np.errstate(over="ignore", under="ignore")
def logistic(problem: Problem) -> Estimate:
    """Return the log-odds with the least average log loss. The residuals are y − probability.

    Under separation every step moves some row's log-odds by 1 or more, so steps that shrink to
    nothing prove that there is a minimum. Only when they do not is the exact test needed.
    """
    basis, y = Basis(problem.design, problem.weights, 2 * problem.ridge), problem.y
    if problem.design.intercept:
        refuse_one_class(y)
    doubt = cache(partial(refuse_separated, basis, y)) if not problem.ridge else lambda: None
    rows = _Rows(basis.columns, basis.matrix, y, basis.weights, basis.penalty, basis.combine)
    theta, z = rows.newton(_start(basis, y), doubt, _LOG_ODDS)
    return Estimate.zero(basis, y).at(theta, np.zeros_like(theta), _pulls(y, z)[0])


def _start(basis: Basis, y: Array) -> Array:
    """Return the fit to a sample of many rows, if it comes easily, and otherwise 0."""
    m, n = basis.columns.shape
    zero, stride = np.zeros(m), n // (_SAMPLE * m)
    if stride < 4 or not basis.well_conditioned:
        return zero

    def give_up() -> None:
        raise Unresolved

    rows = np.arange(0, n - stride, stride)
    rows += np.random.default_rng(0).integers(stride, size=len(rows))
    columns = basis.columns.take(rows, axis=1)
    weights = None if basis.weights is None else basis.weights[rows]
    penalty = None if basis.penalty is None else basis.penalty / stride
    sample = _Rows(columns, columns, y[rows], weights, penalty, lambda theta: theta @ columns)
    try:
        return sample.newton(zero, give_up, tolerance=0.01)[0]
    except Unresolved:
        return zero


@dataclass(frozen=True, eq=False)
class _Rows:
    """The total log loss of some rows, plus half the penalty times the squared coefficients."""

    columns: Array
    matrix: Array | Sparse
    y: Array
    weights: Array | None
    penalty: Array | None
    log_odds: Callable[[Array], Array]

    def newton(
        self, theta: Array, doubt: Callable[[], None], tolerance: float
    ) -> tuple[Array, Array]:
        """Return the best coefficients and log-odds. Call ``doubt`` if there may be none."""
        z, last, drift = self.log_odds(theta), math.inf, math.inf
        for count in range(_STEPS):
            if count == _PATIENCE:
                doubt()
            pulls, bends = _pulls(self.y, z)
            if self.weights is not None:
                pulls *= self.weights
                bends *= self.weights
            # The curvature changes by no larger a share than the log-odds have drifted.
            if drift > 1e-3:
                (transform, plain), drift = self._transform(bends, doubt), 0.0
            pull = self.matrix @ pulls if plain else products.inner_products(self.columns, pulls)
            if self.penalty is not None:
                pull -= self.penalty * theta
            step = transform @ (pull @ transform)
            rise = self.log_odds(step)
            longest = max(rise.max(), -rise.min())
            if longest > 1:  # Only so long a step can overshoot by enough to raise the loss.
                share = self._share(theta, z, step, rise)
                step, rise = share * step, share * rise
            theta, z, drift = theta + step, z + rise, drift + longest
            if count >= _PATIENCE:  # Judge far rows by their own size, and allow for rounding.
                longest = np.abs(rise / (1 + np.abs(z))).max()
                if last <= longest < 1e-6:
                    return theta, z
            if longest * min(drift, 1) <= tolerance:
                return theta, z
            last = longest
        raise Unresolved

    def _transform(self, bends: Array, doubt: Callable[[], None]) -> tuple[Array, bool]:
        """Return a root of the inverse curvature, and whether plain arithmetic will do with it."""
        inner = gram(self.matrix, bends)
        try:
            transform = orthonormalize(self.columns, bends, self.penalty, np.eye(len(inner)), inner)
        except Unresolved:
            doubt()
            raise
        plain = magnification(transform, np.sqrt(inner.diagonal())) < WELL_CONDITIONED
        if not plain:  # Rounding could hide the pull of separated rows.
            doubt()
        return transform, plain

    def _share(self, theta: Array, z: Array, step: Array, rise: Array) -> float:
        """Return the first of 1, 1/2, 1/4, … of a step that does not raise the loss."""
        # A row that moves away from even odds bends less and less, and cannot be overshot.
        toward = -(rise * np.copysign(1, z)).min()
        share, ceiling = 1.0, self._total(theta, z) * (1 + 1e-12) if toward > 1 else math.inf
        while share * toward > 1 and self._total(theta + share * step, z + share * rise) > ceiling:
            share /= 2
        return share

    def _total(self, theta: Array, z: Array) -> float:
        losses = LogLoss().evaluate_linear(self.y, z)
        total = losses.sum() if self.weights is None else losses @ self.weights
        return float(total if self.penalty is None else total + self.penalty @ theta**2 / 2)


def _pulls(y: Array, z: Array) -> tuple[Array, Array]:
    """Return y − p and p(1 − p), with all their digits however near p is to 0 or 1."""
    lesser = np.copysign(z, -1)
    np.exp(lesser, out=lesser)  # the odds of the less likely outcome, and then its probability
    bends = 1 + lesser
    lesser /= bends
    np.divide(lesser, bends, out=bends)
    pulls = y - ~np.signbit(z)
    pulls += np.copysign(lesser, z, out=lesser)
    return pulls, bends
