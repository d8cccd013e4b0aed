"""Logistic regression on unscaled columns, beside statsmodels and scikit-learn."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from sklearn.linear_model import LogisticRegression
from statsmodels.api import Logit

from benchmarks.peers import scikit_learn
from benchmarks.problems import SIZES, Problem, lognormal
from benchmarks.tables import Comparison
from estimation import LogLoss


def run() -> Iterator[Comparison]:
    comparison = Comparison(
        "Logistic regression",
        "scikit-learn has no penalty, and the solver and tolerance with which it reaches the "
        "minimum. Its default solver stops short of it on these columns.",
    )
    model = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-8)
    for size, (n, m) in SIZES.items():
        X, signal = lognormal(n, m - 1)
        y = (2 * signal + np.random.default_rng(1).logistic(size=n) > 0).astype(float)
        problem = Problem.of(size, X, y, "up to 10⁴ rows" if n <= 10**4 else "from 10⁵ rows")
        peers = {
            "statsmodels `Logit`": lambda p=problem: Logit(p.y, p.design).fit(disp=0).params,
            "scikit-learn": partial(scikit_learn, model, problem),
        }
        problem.compare(comparison, LogLoss(), peers)
    yield comparison
