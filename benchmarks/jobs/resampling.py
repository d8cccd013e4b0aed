"""Cross-validation, the bootstrap and summaries, beside the usual libraries."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
import statsmodels.api as sm
from scipy import stats
from sklearn.linear_model import HuberRegressor, LinearRegression, QuantileRegressor
from sklearn.model_selection import KFold, LeaveOneOut, cross_val_predict

from benchmarks.plain import COUNTS, LOSSES, best_constant, sample
from benchmarks.problems import SIZES, regression
from benchmarks.tables import Comparison
from estimation import Loss, bootstrap, cross_validate, fit_linear, leave_one_out
from estimation._tables import Array

ESTIMATORS = {
    "squared": LinearRegression(),
    "absolute": QuantileRegressor(alpha=0),
    "Huber": HuberRegressor(alpha=0),
}
RESAMPLES = {244: 2000, 10**5: 100}


def run() -> Iterator[Comparison]:
    yield _cross_validation()
    yield _bootstrap()
    yield _summary()


def _cross_validation() -> Comparison:
    comparison = Comparison(
        "Cross-validation",
        "The plain way is scikit-learn's `cross_val_predict` for a linear model, and a loop over "
        "`np.delete` for a constant. `HuberRegressor` also estimates a scale.",
    )
    methods = {
        "5 folds": (cross_validate, KFold(5, shuffle=True, random_state=0)),
        "leave one out": (leave_one_out, LeaveOneOut()),
    }
    for method, size, shape, names in (
        ("5 folds", "244 × 2", (244, 2), ESTIMATORS),
        ("5 folds", "10⁴ × 5", (10**4, 5), ["squared", "Huber"]),
        ("5 folds", "10⁶ × 10", (10**6, 10), ["squared"]),
        ("leave one out", "244 × 2", (244, 2), ESTIMATORS),
        ("leave one out", "1,000 × 5", (1000, 5), ["squared"]),
    ):
        (ours, splits), (X, y) = methods[method], regression(*shape, correlated=True)
        for name in names:
            plain = partial(cross_val_predict, ESTIMATORS[name], X, y, cv=splits)
            case = f"{method}, {size}, {name}"
            comparison.add(case, partial(ours, X, y, LOSSES[name]), {"plain": plain})
    for n in 244, 1000:
        y = sample(n)
        for name in ESTIMATORS:
            comparison.add(
                f"leave one out, constant, {n:,} points, {name}",
                partial(leave_one_out, None, y, LOSSES[name]),
                {"plain": partial(_delete_each, y, name)},
            )
    return comparison


def _delete_each(y: Array, loss: str) -> list[Array]:
    return [best_constant(np.delete(y, i), loss) for i in range(len(y))]


def _bootstrap() -> Comparison:
    comparison = Comparison(
        "The bootstrap",
        "There are 2,000 resamples of 244 rows, and 100 of 10⁵. NumPy draws them all in one "
        "array for the mean and the median, and otherwise loops over `minimize_scalar` or `lstsq`. "
        "Ours includes its interval, and SciPy's a percentile interval. "
        "For the mean, most of the time goes to drawing the rows, which all three must do.",
    )
    for n, resamples in RESAMPLES.items():
        y = sample(n)
        for name in ESTIMATORS:
            peers = {
                "NumPy": partial(_numpy, y, name, resamples),
                "`scipy.stats.bootstrap`": partial(_scipy, y, name, resamples),
            }
            ours = partial(_interval, y, LOSSES[name], resamples=resamples)
            comparison.add(f"{COUNTS[n]} points, {name}", ours, peers)
    for size in "244 × 2", "10⁵ × 10":
        X, y = regression(*SIZES[size], correlated=True)
        resamples = RESAMPLES[len(y)]
        ours = partial(_interval, y, X=X, resamples=resamples)
        comparison.add(f"{size}, squared", ours, {"NumPy": partial(_lines, X, y, resamples)})
    return comparison


def _interval(*arguments: Any, **options: Any) -> object:
    return bootstrap(*arguments, **options).interval()


def _summary() -> Comparison:
    comparison = Comparison(
        "A fit and its summary", "statsmodels is asked for HC3 where it has it."
    )
    for n, m in (244, 2), (10**4, 5), (10**5, 10), (2000, 100):
        X, y = regression(n, m, correlated=True)
        for name, peer in ("squared", _ols), ("absolute", _quantreg):
            ours = partial(_summarized, X, y, LOSSES[name])
            comparison.add(f"{n:,} × {m}, {name}", ours, {"statsmodels": partial(peer, X, y)})
    return comparison


def _summarized(X: Array, y: Array, loss: Loss) -> object:
    return fit_linear(X, y, loss).summary()


def _ols(X: Array, y: Array) -> object:
    return sm.OLS(y, sm.add_constant(X)).fit(cov_type="HC3").conf_int()


def _quantreg(X: Array, y: Array) -> object:
    return sm.QuantReg(y, sm.add_constant(X)).fit().conf_int()


def _numpy(y: Array, loss: str, resamples: int) -> Array:
    random = np.random.default_rng(0)
    if loss == "Huber":
        return np.array([best_constant(random.choice(y, len(y)), loss) for _ in range(resamples)])
    return best_constant(random.choice(y, (resamples, len(y))), loss, axis=1)


def _scipy(y: Array, loss: str, resamples: int) -> object:
    statistic = partial(best_constant, loss=loss)
    settings = {"n_resamples": resamples, "vectorized": loss != "Huber", "method": "percentile"}
    return stats.bootstrap((y,), statistic, rng=0, **settings)


def _lines(X: Array, y: Array, resamples: int) -> list[Array]:
    random, design = np.random.default_rng(0), np.column_stack([np.ones(len(y)), X])
    draws = (random.integers(len(y), size=len(y)) for _ in range(resamples))
    return [np.linalg.lstsq(design[rows], y[rows])[0] for rows in draws]
