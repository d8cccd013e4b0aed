"""Quicker routes to the same numbers as refitting, for the commonest losses."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

import numpy as np

from estimation._exact.balance import balance_point
from estimation._exact.basis import Basis
from estimation._exact.means import BLOCK, accurate_mean
from estimation._inference.folds import Fold
from estimation._inference.hat import Coordinates, Hat
from estimation._inference.model import Model
from estimation._inference.progress import progress
from estimation._inference.refit import Rows
from estimation._tables import Array, explained
from estimation.losses import Absolute, Expectile, Huber, Quantile, Squared

# A shortcut that divides by less than this, or cancels to less than this share, loses digits.
LIMIT = 1e-4


class Shortcut:
    """What can be had without refitting. NaN, or None, marks what must be refitted after all."""

    def __init__(self, model: Model) -> None:
        self.model, self.y = model, model.data.y

    def estimates(self, resamples: Rows) -> Array:
        """Return θ for each resample, given as a row of row numbers."""
        return np.full((len(resamples), len(self.model.theta)), np.nan)

    def predict(self, fold: Fold) -> Array | None:
        """Return the predictions for a fold's test rows."""
        return None

    def each_left_out(self) -> Array:
        """Return each row's prediction from the fit to all the others."""
        return np.full(len(self.y), np.nan)

    def bootstrap(self, rng: np.random.Generator, resamples: int) -> Array:
        """Return what the loop in ``bootstrap`` would, from the same draws."""
        batches = []
        for rows in self._draws(rng, resamples):
            with np.errstate(over="ignore", invalid="ignore"):
                batches.append(estimates := self.estimates(rows))
            for i in np.flatnonzero(~np.isfinite(estimates).all(axis=1)):
                estimates[i] = self.model.fit(rows[i]).theta
        return np.concatenate(batches)

    def _draws(self, rng: np.random.Generator, resamples: int) -> Iterator[Rows]:
        n, grouped = self.model.units, self.model.data.groups is not None
        at_once = 1 if grouped else max(1, BLOCK // n)  # Groups make resamples of many lengths.
        for done in progress(range(0, resamples, at_once), "Bootstrap"):
            size = min(at_once, resamples - done)
            drawn = rng.integers(n, size=size * n, dtype=np.intp)
            yield self.model.rows_of(drawn).reshape(size, -1)

    def _without(self, row: int) -> float:
        return float(self.model.fit(np.delete(np.arange(len(self.y)), row)).theta[0])


class Mean(Shortcut):
    def estimates(self, resamples: Rows) -> Array:
        return np.asarray(self.y.take(resamples).mean(axis=1, keepdims=True))

    def each_left_out(self) -> Array:
        center = accurate_mean(self.y)
        e = self.y - center
        means = center - e / (len(e) - 1)
        # An outlier swamps the others' digits in the center, so its own turn is done afresh.
        farthest = int(np.abs(e).argmax())
        means[farthest] = self._without(farthest)
        return means


class Ranked(Shortcut):
    """A constant that is a quantile."""

    def estimates(self, resamples: Rows) -> Array:
        samples = self.y.take(resamples)
        # The ranks that minimize are the minimizers of the data 0, 1, ..., n − 1.
        ranks = np.arange(samples.shape[1], dtype=np.float64)
        low, high = map(int, self.model.loss.minimizers(ranks))
        samples.partition(high, axis=1)
        ends = samples[:, : low + 1].max(axis=1) + samples[:, high]
        return np.asarray(ends[:, np.newaxis] / 2)

    def each_left_out(self) -> Array:
        # The larger the value left out, the smaller the estimate, along a few straight pieces.
        # Halve the range of values until each part lies on one piece.
        values, first, inverse = np.unique(self.y, return_index=True, return_inverse=True)
        estimates = np.empty(len(values))
        estimates[[0, -1]] = self._without(first[0]), self._without(first[-1])
        spans = [(0, len(values) - 1)]
        while spans:
            low, high = spans.pop()
            ends, middle = [low, high], (low + high) // 2
            if np.ptp(estimates[ends]) == 0 or self._on_one_piece(values[ends], estimates[ends]):
                estimates[low:high] = np.interp(values[low:high], values[ends], estimates[ends])
            elif middle > low:
                estimates[middle] = self._without(first[middle])
                spans += [(low, middle), (middle, high)]
        return estimates[inverse]

    def _on_one_piece(self, left_out: Array, estimates: Array) -> bool:
        """Say whether the estimate is linear in the value left out, between these two."""
        return False


class Balanced(Ranked):
    """A constant under a loss that is quadratic in pieces (``huber-balance``)."""

    def estimates(self, resamples: Rows) -> Array:
        samples, loss = self.y.take(resamples), self.model.loss
        theta = self.model.theta + balance_point(loss, samples - self.model.theta)
        # Where one residual is well inside a curved piece, the minimizer is unique.
        curved = loss.curvature((samples - theta[:, np.newaxis]) * (1 + 1e-9)).any(axis=1)
        return np.where(curved, theta, np.nan)[:, np.newaxis]

    def _on_one_piece(self, left_out: Array, estimates: Array) -> bool:
        # The balance equation is linear for as long as each residual stays on its piece.
        def pieces(e: Array) -> Array:
            curvature = self.model.loss.curvature(e)
            return np.where(curvature > 0, curvature, -2 - np.sign(e))

        own = pieces(left_out - estimates)
        return own[0] == own[1] > 0 and np.array_equal(*pieces(self.y - estimates[:, np.newaxis]))


class LeastSquares(Shortcut):
    """Least squares on a selection of the rows is a small correction to the fit to them all.

    The correction solves the normal equations (``normal-equations``) for the residuals, in the
    design's orthonormal basis. Where that would lose digits, the model is fitted afresh.
    """

    def __init__(self, model: Model) -> None:
        super().__init__(model)
        with explained(model.data.columns):
            self.basis = Basis(model.data.design, model.data.weights)
        self.roots = np.broadcast_to(self.basis.roots, len(self.y))

    @cached_property
    def _gram(self) -> Array:
        """The identity, but for rounding in the basis."""
        return self.basis.vectors @ self.basis.vectors.T

    def predict(self, fold: Fold) -> Array | None:
        if fold.given is not None:
            return None
        rows = fold.test
        vectors, roots = self.basis.vectors.take(rows, axis=1), self.roots[rows]
        kept = self._gram - vectors @ vectors.T
        if np.linalg.eigvalsh(kept)[0] < LIMIT:
            return None
        change = (
            np.linalg.solve(kept, vectors @ (roots * self.model.residuals[rows])) @ vectors / roots
        )
        predictions: Array = self.model.fitted[rows] - change
        return predictions if np.abs(predictions).max() >= LIMIT * np.abs(change).max() else None

    def each_left_out(self) -> Array:
        return _left_out(self.model, self.basis.leverage())

    @cached_property
    def _table(self) -> Array:
        """The basis and then the residuals, with a row for each observation."""
        return np.ascontiguousarray(
            np.vstack([self.basis.vectors, self.roots * self.model.residuals]).T
        )

    def estimates(self, resamples: Rows) -> Array:
        rows = self._table.take(resamples, axis=0)
        sums = rows[:, :, :-1].mT @ rows
        gram, pull = sums[:, :, :-1], sums[:, :, -1:]
        unsafe = np.linalg.eigvalsh(gram)[:, 0] < LIMIT
        gram[unsafe] = np.eye(gram.shape[1])
        change = np.linalg.solve(gram, pull)[:, :, 0] @ self.basis.to_theta.T
        estimates: Array = self.model.theta + change
        estimates[unsafe | (np.abs(estimates) < LIMIT * np.abs(change)).all(axis=1)] = np.nan
        return estimates


class Ridge(Shortcut):
    """Least squares with a penalty, on rows of equal weight."""

    def each_left_out(self) -> Array:
        # A fit to n − 1 rows sets the penalty against their average loss, so it counts n − 1 times.
        n = self.model.n
        model = replace(self.model, ridge=self.model.ridge * (n - 1) / n, solved=None)
        return _left_out(model, Hat(Coordinates.of(model)).leverage)


def _left_out(model: Model, h: Array) -> Array:
    # The held-out residual is e / (1 − h), which is e plus this (``leave-one-out``).
    change = model.residuals * h / np.maximum(1 - h, LIMIT)
    predictions = model.fitted - change
    predictions[(np.abs(predictions) < LIMIT * np.abs(change)) | (1 - h < LIMIT)] = np.nan
    return predictions


_ANY_MODEL: dict[type, type[Shortcut]] = {Squared: LeastSquares}
_UNWEIGHTED_RIDGE: dict[type, type[Shortcut]] = {Squared: Ridge}
_UNWEIGHTED_CONSTANT: dict[type, type[Shortcut]] = {
    Squared: Mean,
    Absolute: Ranked,
    Quantile: Ranked,
    Huber: Balanced,
    Expectile: Balanced,
}


def shortcut_for(model: Model) -> Shortcut | None:
    """Return the model's shortcut, if it has one. A subclass of a loss may change its formula."""
    if model.data.weights is not None:
        kinds = {} if model.ridge else _ANY_MODEL
    elif model.X.size:
        kinds = _UNWEIGHTED_RIDGE if model.ridge else _ANY_MODEL
    else:
        kinds = _UNWEIGHTED_CONSTANT
    kind = kinds.get(type(model.loss))
    return kind(model) if kind else None
