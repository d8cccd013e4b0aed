"""The bootstrap: see how an estimate varies by refitting it to resamples of the data."""

from dataclasses import dataclass, replace
from math import inf, sqrt
from typing import Any

import numpy as np

from estimation._exact.means import deviations, root_mean_square
from estimation._inference.model import Model, check_model
from estimation._inference.progress import progress
from estimation._inference.shortcuts import shortcut_for
from estimation._tables import Array, as_count, as_share, table, vector
from estimation.fits import Summary, show
from estimation.intervals import Intervals, coefficient_names
from estimation.loss import LossFunction
from estimation.losses import Squared


def bootstrap(
    y: Any,
    loss: LossFunction = Squared(),
    X: Any = None,
    resamples: int = 2000,
    seed: int = 0,
    *,
    weights: Any = None,
    groups: Any = None,
    intercept: bool = True,
    ridge: float = 0.0,
) -> "Bootstrap":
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
        Features for a linear model, or None for the constant model. A row's features are drawn
        together with its y.
    resamples
        The number of resamples, B.
    seed
        A whole number that fixes the draws.
    weights
        A weight for each row. Every row is as likely to be drawn, and brings its weight along.
    groups
        A label for each row, if rows that share one are not independent. Whole groups are drawn.
    intercept, ridge
        As for ``fit_linear``.

    Examples
    --------
    >>> from estimation import datasets
    >>> round(bootstrap(datasets.tips()["pct_tip"]).standard_error, 1)
    0.4
    """
    model = _checked(y, loss, X, intercept, weights, groups, ridge)
    resamples = as_count(resamples, "resamples", least=2)
    rng = np.random.default_rng(as_count(seed, "seed"))
    if shortcut := shortcut_for(model):  # the same numbers, sooner
        return Bootstrap(model, shortcut.bootstrap(rng, resamples))

    n = model.units  # the number of rows, or of groups
    estimates = []
    for _ in progress(range(resamples), "Bootstrap"):
        drawn = rng.choice(n, size=n, replace=True)
        estimates.append(model.fit(model.rows_of(drawn)).theta)
    return Bootstrap(model, np.array(estimates))


@dataclass(frozen=True, eq=False, repr=False)
class Bootstrap(Summary):
    """The estimates from many resamples, as ``bootstrap`` returns them.

    Examples
    --------
    >>> bootstrap([7, 7, 7])
    Bootstrap, 2000 resamples
      theta  standard error 0, 95% interval 7 to 7
    """

    _model: Model
    _thetas: Array  # a row for each resample

    @property
    def estimates(self) -> Any:
        """One θ for each resample: an array, or for a linear model a DataFrame.

        A coefficient is NaN in a resample that does not determine it, such as one that misses a
        rare category. The standard error and the interval use its other resamples.
        """
        if not self._model.X.size:
            return self._thetas[:, 0]
        return table(dict(zip(coefficient_names(self._model), self._thetas.T, strict=True)))

    @property
    def standard_error(self) -> Any:
        """The standard deviation of the B estimates, dividing by B − 1 (a float or a Series).

        It is infinite for a coefficient that rests on one row or group, whose luck no resample
        can show.
        """
        errors = np.array([_standard_deviation(column) for column in self._determined()])
        if np.isnan(self._thetas).any():
            formula = Intervals(self._model)
            errors[np.isinf(formula.standard_error) & (not formula.flat)] = inf
        return self._labeled(errors)

    def interval(self, level: float = 0.95, method: str = "widened") -> tuple[Any, Any]:
        """Return a confidence interval: a pair (low, high) of floats, or for a line of Series.

        Parameters
        ----------
        level
            The share of samples for which it should hold the truth, strictly between 0 and 1.
        method
            ``"percentile"`` gives the range of that middle share of the estimates, which is too
            narrow unless the sample is large. ``"widened"`` stretches it to hold the interval of
            ``fit.summary()``, and for a constant quantile gives that exact interval alone. An
            end is infinite if the data cannot bound it. Print the result to see why.
        """
        if method not in ("widened", "percentile"):
            raise ValueError(f"method must be 'widened' or 'percentile', but it is {method!r}.")
        if method == "widened":
            low, high = self._widened(Intervals(self._model, level))
        else:
            low, high = self._percentile(as_share(level, "level"))
        return self._labeled(low), self._labeled(high)

    def _percentile(self, level: float) -> Array:
        shares = [(1 - level) / 2, (1 + level) / 2]
        ends = [np.quantile(c, shares) if len(c) > 1 else [-inf, inf] for c in self._determined()]
        return np.array(ends).T

    def _widened(self, formula: Intervals) -> Array:
        if formula.by_ranks:
            return formula.ends
        ends = self._percentile(formula.level)
        return ends if formula.flat else np.sort(np.r_[ends, formula.ends], axis=0)[[0, -1]]

    def _determined(self) -> list[Array]:
        return [column[~np.isnan(column)] for column in self._thetas.T]

    def _labeled(self, values: Array) -> Any:
        model = self._model
        return vector(values, coefficient_names(model)) if model.X.size else float(values[0])

    def _title(self) -> str:
        groups = "" if self._model.data.groups is None else f" of {self._model.units} groups"
        return f"Bootstrap, {len(self._thetas)} resamples{groups}"

    def _rows(self) -> list[tuple[str, float | str]]:
        formula, errors = Intervals(self._model), np.atleast_1d(self.standard_error)
        ends, notes = self._widened(formula), formula.notes
        rows: list[tuple[str, float | str]] = []
        for j, name in enumerate(coefficient_names(self._model)):
            low, high = map(show, ends[:, j])
            line = f"standard error {show(errors[j])}, 95% interval {low} to {high}"
            if notes[j] and not formula.flat:
                line += f" (unbounded: {notes[j]})"
            if missed := np.isnan(self._thetas[:, j]).sum():
                line += f"; not determined in {missed} resamples"
            rows.append((str(name), line))
        return rows


def _checked(y: Any, loss: Any, X: Any, *options: Any) -> Model:
    if not callable(loss) and not isinstance(loss, str) and hasattr(loss, "__len__"):
        raise ValueError(
            "bootstrap takes y first and the loss second. For a linear model, call "
            "bootstrap(y, X=X), or bootstrap(y, loss, X=X)."
        )
    model = check_model(X, y, loss, *options)
    model = replace(model, data=model.data.detached())
    _ = model.theta  # Refuse at once what cannot be fitted to all the rows.
    return model


def _standard_deviation(values: Array) -> float:
    if len(values) < 2:
        return inf
    return root_mean_square(deviations(values)) * sqrt(len(values) / (len(values) - 1))
