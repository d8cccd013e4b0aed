"""Log loss for a line in the log-odds, by Newton's method (``logistic-balance``)."""

import math
from collections.abc import Callable
from functools import cache, partial

import numpy as np

from estimation._exact import products
from estimation._exact.arrays import Array, Positions
from estimation._exact.basis import Basis
from estimation._exact.design import Problem
from estimation._exact.errors import Unresolved
from estimation._exact.gram import WELL_CONDITIONED, gram, orthonormalize
from estimation._exact.refinement import Estimate
from estimation._exact.separation import refuse_one_class, refuse_separated

_STEPS = 1000  # A step can add as little as 1 to the log-odds, and exp(−750) is 0.
_PATIENCE = 14  # steps, which is more than ordinary data needs
_SAMPLE = 400  # rows for each coefficient


def logistic(problem: Problem) -> Estimate:
    """Return the log-odds with the least average log loss. The residuals are y − probability.

    Under separation every step moves some row's log-odds by 1 or more, so steps that shrink to
    nothing prove that there is a minimum. Only when they do not is the exact test needed.
    """
    basis, y = Basis(problem.design, problem.weights, 2 * problem.ridge), problem.y
    if problem.design.intercept:
        refuse_one_class(y)
    doubt = cache(partial(refuse_separated, basis, y)) if not problem.ridge else lambda: None
    with np.errstate(over="ignore", under="ignore"):
        theta, z = _Rows(basis, y).newton(_start(basis, y), doubt)
        return Estimate.zero(basis, y).at(theta, np.zeros_like(theta), _pulls(y, z)[0])


def _start(basis: Basis, y: Array) -> Array:
    """Return the fit to a sample of many rows, if it comes easily, and otherwise 0."""
    m, n = basis.columns.shape
    theta, stride = np.zeros(m), n // (_SAMPLE * m)
    if stride < 4 or not basis.well_conditioned:
        return theta

    def give_up() -> None:
        raise Unresolved

    rows = np.arange(0, n - stride, stride)
    rows += np.random.default_rng(0).integers(stride, size=len(rows))
    try:
        return _Rows(basis, y, rows).newton(theta, give_up, tolerance=0.1)[0]
    except Unresolved:
        return theta


class _Rows:
    """The total log loss of all the rows, or of a sample that stands for them."""

    def __init__(self, basis: Basis, y: Array, rows: Positions | None = None) -> None:
        self.columns, self.y, self.weights = basis.columns, y, basis.weights
        self.sparse, self.penalty, self.plain = basis.sparse, basis.penalty, basis.well_conditioned
        if rows is not None:
            self.columns, self.y, self.sparse = basis.columns.take(rows, axis=1), y[rows], None
            self.weights = None if basis.weights is None else basis.weights[rows]
            self.penalty = None if basis.penalty is None else basis.penalty * len(rows) / len(y)

    def newton(
        self, theta: Array, doubt: Callable[[], None], tolerance: float = 1e-7
    ) -> tuple[Array, Array]:
        """Return the best coefficients and log-odds. Call ``doubt`` if there may be none."""
        z, last = self._log_odds(theta), math.inf
        for count in range(_STEPS):
            if count == _PATIENCE:
                doubt()
            step = self._step(theta, z, doubt)
            rise = self._log_odds(step)
            longest = max(rise.max(), -rise.min())
            # Over a rise of 1 the curvature grows at most e times, so a full step leads down.
            share = 1.0 if longest <= 1 else self._share(theta, z, step, rise)
            theta, z = theta + share * step, z + (rise if share == 1 else share * rise)
            if longest > tolerance and count >= _PATIENCE:  # Judge far rows by their own size.
                longest = np.abs(rise / (1 + np.abs(z))).max()
            if longest <= tolerance or (count > _PATIENCE and last <= longest < 1e-5):
                return theta, z
            last = longest
        raise Unresolved

    def _log_odds(self, theta: Array) -> Array:
        if self.plain:
            return theta @ (self.sparse or self.columns)
        return products.product(theta, self.columns)

    def _step(self, theta: Array, z: Array, doubt: Callable[[], None]) -> Array:
        pulls, roots = _pulls(self.y, z)
        if self.weights is not None:
            pulls *= self.weights
            roots *= np.sqrt(self.weights)
        inner = gram(self.sparse or self.columns, roots)
        try:
            transform = orthonormalize(self.columns, roots, self.penalty, np.eye(len(theta)), inner)
        except Unresolved:
            doubt()
            raise
        if Basis.magnification(transform, np.sqrt(inner.diagonal())) < WELL_CONDITIONED:
            pull = (self.sparse or self.columns) @ pulls
        else:  # Rounding could hide the pull of separated rows.
            doubt()
            pull = products.inner_products(self.columns, pulls)
        if self.penalty is not None:
            pull -= self.penalty * theta
        return transform @ (pull @ transform)

    def _share(self, theta: Array, z: Array, step: Array, rise: Array) -> float:
        """Return the first of 1, 1/2, 1/4, … of a step that does not raise the loss."""
        share, here = 1.0, self._total(theta, z)
        safe = 1 / np.abs(rise).max()
        while share > safe and self._total(theta + share * step, z + share * rise) > here * (
            1 + 1e-12
        ):
            share /= 2
        return share

    def _total(self, theta: Array, z: Array) -> float:
        losses = np.log1p(np.exp(-np.abs(z))) + ((z > 0) - self.y) * z
        total = losses.sum() if self.weights is None else losses @ self.weights
        return float(total if self.penalty is None else total + self.penalty @ theta**2 / 2)


def _pulls(y: Array, z: Array) -> tuple[Array, Array]:
    """Return y − p and √(p(1 − p)), with all their digits however near p is to 0 or 1."""
    roots = np.abs(z)
    roots *= -0.5
    np.exp(roots, out=roots)
    lesser = roots * roots  # the odds of the less likely outcome, and then its probability
    total = 1 + lesser
    lesser /= total
    roots /= total
    pulls = y - ~np.signbit(z)
    pulls += np.copysign(lesser, z, out=lesser)
    return pulls, roots
