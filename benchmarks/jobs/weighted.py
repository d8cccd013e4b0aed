"""Weighted fits, beside scikit-learn and statsmodels."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np
from sklearn.linear_model import (
    HuberRegressor,
    LinearRegression,
    LogisticRegression,
    QuantileRegressor,
)
from statsmodels.api import WLS

from benchmarks.peers import scikit_learn
from benchmarks.problems import SIZES, Problem, regression
from benchmarks.tables import Comparison
from estimation import Absolute, Huber, LogLoss, Squared

MODELS = {
    Squared(): LinearRegression(),
    Absolute(): QuantileRegressor(alpha=0),
    Huber(1.35): HuberRegressor(alpha=0),
    LogLoss(): LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-8),
}


def run() -> Iterator[Comparison]:
    comparison = Comparison(
        "Weighted fits", "The weights are lognormal, and the columns correlated."
    )
    for size in "10⁴ × 5", "10⁵ × 10":
        X, y = regression(*SIZES[size], correlated=True)
        weights = np.random.default_rng(1).lognormal(size=len(y))
        numbers = Problem.of(size, X, y, size, weights=weights)
        for loss, model in MODELS.items():
            if loss == Absolute() and len(y) > 10**4:
                continue  # scikit-learn would take minutes.
            problem = replace(numbers, y=1.0 * (y > 1)) if loss == LogLoss() else numbers
            peers = {"scikit-learn": partial(scikit_learn, model, problem)}
            if loss == Squared():
                peers["statsmodels `WLS`"] = lambda p=problem: (
                    WLS(p.y, p.design, p.weights).fit().params
                )
            problem.compare(comparison, loss, peers, f", {loss.name}")
    yield comparison
