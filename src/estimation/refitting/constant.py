"""The constant model, refitted."""

import numpy as np

from estimation._exact.means import accurate_mean
from estimation._tables.numeric import Array
from estimation.constant import best_constant
from estimation.losses import Absolute, Huber, Quantile, Squared
from estimation.refitting.model import Model, Rows

NEWTON_STEPS = 10


class ConstantModel(Model):
    def predict_without(self, rows: Rows) -> float:
        return best_constant(np.delete(self.y, rows), self.loss)

    def predict_each_left_out(self) -> Array:
        if isinstance(self.loss, Squared):
            return self._means_of_others()
        if not isinstance(self.loss, Absolute | Huber | Quantile):
            return super().predict_each_left_out()
        # The larger the value left out, the smaller the estimate, along a few straight pieces.
        # Halve the range of values until each part lies on one piece.
        values, first, inverse = np.unique(self.y, return_index=True, return_inverse=True)
        estimates = np.empty(len(values))
        estimates[[0, -1]] = self.predict_without(first[:1]), self.predict_without(first[-1:])
        spans = [(0, len(values) - 1)]
        while spans:
            low, high = spans.pop()
            ends, middle = [low, high], (low + high) // 2
            if self._on_one_piece(values[ends], estimates[ends]):
                estimates[low:high] = np.interp(values[low:high], values[ends], estimates[ends])
            elif middle > low:
                estimates[middle] = self.predict_without(first[[middle]])
                spans += [(low, middle), (middle, high)]
        return estimates[inverse]

    def _on_one_piece(self, left_out: Array, estimates: Array) -> bool:
        """Say whether the estimate is linear in the value left out, between these two."""
        if estimates[0] == estimates[1]:
            return True
        if not isinstance(self.loss, Huber):
            return False
        # The balance equation is linear for as long as it clips the same points.
        e, alpha = self.y - estimates[:, np.newaxis], self.loss.alpha
        sides = np.sign(e) * (np.abs(e) >= alpha)
        return np.array_equal(*sides) and bool((np.abs(left_out - estimates) < alpha).all())

    def _means_of_others(self) -> Array:
        center = accurate_mean(self.y)
        e = self.y - center
        means = center - e / (self.n - 1)
        # An outlier swamps the others' digits in the center, so its own turn is done afresh.
        farthest = np.abs(e).argmax(axis=0, keepdims=True)
        means[farthest] = self.predict_without(farthest)
        return means

    def refit(self, resamples: Rows) -> Array:
        samples = self.y.take(resamples)
        with np.errstate(over="ignore", invalid="ignore"):
            estimates = self._all_at_once(samples)
        for i in np.flatnonzero(~np.isfinite(estimates)):
            estimates[i] = best_constant(samples[i], self.loss)
        return estimates

    def _all_at_once(self, samples: Array) -> Array:
        """Return the best constant of each row, or NaN for one that must be fitted by itself."""
        if isinstance(self.loss, Squared):
            return np.asarray(samples.mean(axis=1))
        if isinstance(self.loss, Absolute | Quantile):
            # The ranks that minimize are the minimizers of the data 0, 1, ..., n − 1.
            low, high = map(int, self.loss.minimizers(np.arange(self.n, dtype=np.float64)))
            samples.partition(high, axis=1)
            ends: Array = samples[:, : low + 1].max(axis=1) + samples[:, high]
            return ends / 2
        if isinstance(self.loss, Huber):
            return _newton(samples, self.loss, best_constant(self.y, Absolute()))
        return np.full(len(samples), np.nan)


def _newton(samples: Array, loss: Huber, start: float) -> Array:
    """Solve each row's balance equation (``huber-balance``), or give NaN for it."""
    centered, theta = samples - start, np.zeros(len(samples))
    for _ in range(NEWTON_STEPS):
        e = centered - theta[:, np.newaxis]
        pulls = loss.slope(e)
        sizes = np.abs(pulls)
        # One point well inside the threshold makes the minimizer unique (``huber-uniqueness``).
        inside = np.count_nonzero(sizes < loss.alpha * (1 - 1e-9), axis=1)
        balance = pulls.sum(axis=1)
        solved = (np.abs(balance) <= 1e-14 * sizes.sum(axis=1)) & (inside > 0)
        if solved.all():
            break
        theta += balance / np.maximum(inside, 1)
    return np.where(solved, start + theta, np.nan)
