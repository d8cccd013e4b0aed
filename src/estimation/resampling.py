"""The bootstrap: see how an estimate varies by refitting it to resamples of the data."""

from dataclasses import dataclass
from math import sqrt
from typing import Any

import numpy as np

from estimation._exact.means import BLOCK, deviations, root_mean_square
from estimation._tables import as_count, as_number, vector
from estimation.fits import Summary, show
from estimation.losses import LossFunction, Squared
from estimation.refitting import model_of


@dataclass(frozen=True, eq=False, repr=False)
class Bootstrap(Summary):
    """The estimates from many resamples, as ``bootstrap`` returns them.

    Attributes
    ----------
    estimates
        One θ for each resample. It is an array for the constant model, and for a linear model
        a DataFrame with a column for each coefficient.

    Examples
    --------
    >>> bootstrap([7, 7, 7])
    Bootstrap, 2000 resamples
      theta  standard error 0, 95% interval 7 to 7
    """

    estimates: Any

    @property
    def standard_error(self) -> Any:
        """The standard deviation of the B estimates, dividing by B − 1 (a float or a Series)."""
        if self.estimates.ndim == 2:
            return self.estimates.apply(_standard_deviation)
        return _standard_deviation(self.estimates)

    def interval(self, level: float = 0.95) -> tuple[Any, Any]:
        """Return the percentile interval, which holds the middle share of the estimates.

        It is a pair (low, high) of floats, or of Series for a linear model.

        Parameters
        ----------
        level
            That share, strictly between 0 and 1.
        """
        level = as_number(level, "level")
        if not 0 < level < 1:
            raise ValueError(f"level must lie strictly between 0 and 1, but it is {level:g}.")
        low, high = np.quantile(self.estimates, [(1 - level) / 2, (1 + level) / 2], axis=0)
        if self.estimates.ndim == 2:
            return vector(low, self.estimates.columns), vector(high, self.estimates.columns)
        return float(low), float(high)

    def _title(self) -> str:
        return f"Bootstrap, {len(self.estimates)} resamples"

    def _rows(self) -> list[tuple[str, float | str]]:
        names = getattr(self.estimates, "columns", ["theta"])
        table = np.column_stack([self.standard_error, *self.interval()])
        line = "standard error {}, 95% interval {} to {}"
        return [(str(n), line.format(*map(show, row))) for n, row in zip(names, table, strict=True)]


def bootstrap(
    y: Any,
    loss: LossFunction = Squared(),
    X: Any = None,
    resamples: int = 2000,
    seed: int = 0,
) -> Bootstrap:
    r"""Draw n rows with replacement and fit the model to them, many times.

    The spread of the estimates stands in for the sampling distribution of
    :math:`\hat\theta`. For the mean, their standard deviation approaches
    :math:`\sigma / \sqrt n` (``standard-error-of-mean``).

    Parameters
    ----------
    y
        The observations.
    loss
        The loss that each fit minimizes.
    X
        Features for a linear model with an intercept, or None for the constant model. A row's
        features are drawn together with its y.
    resamples
        The number of resamples, B.
    seed
        A whole number that fixes the draws.

    Examples
    --------
    >>> from estimation import datasets
    >>> round(bootstrap(datasets.tips()["pct_tip"]).standard_error, 1)
    0.4
    """
    model = model_of(X, y, loss)
    resamples = as_count(resamples, "resamples", least=2)
    rng = np.random.default_rng(as_count(seed, "seed"))
    n, batches = model.n, []
    at_once = max(1, BLOCK // n)  # a few resamples at a time, to spare memory
    for done in range(0, resamples, at_once):
        rows = rng.integers(n, size=(min(at_once, resamples - done), n))
        batches.append(model.refit(rows))
    return Bootstrap(model.label(np.concatenate(batches)))


def _standard_deviation(estimates: Any) -> float:
    values = np.asarray(estimates)
    return root_mean_square(deviations(values)) * sqrt(len(values) / (len(values) - 1))
