"""Least squares, beside scikit-learn and statsmodels."""

import os
from collections.abc import Iterator
from functools import partial

import numpy as np
from sklearn.linear_model import LinearRegression, Ridge
from statsmodels.api import OLS
from threadpoolctl import threadpool_limits

from benchmarks.peers import scikit_learn
from benchmarks.problems import Problem, lognormal, problems
from benchmarks.tables import Comparison
from estimation import Squared


def run() -> Iterator[Comparison]:
    comparison, loss = Comparison("Least squares"), Squared()

    def add(problem: Problem) -> None:
        peers = {
            "scikit-learn": partial(scikit_learn, LinearRegression(), problem),
            "statsmodels `OLS`": lambda: OLS(problem.y, problem.design).fit().params,
        }
        problem.compare(comparison, loss, peers)

    for problem in problems():
        add(problem)
    X, signal = lognormal(150_000, 8)
    y = signal + np.random.default_rng(1).normal(size=len(X))
    with threadpool_limits(os.cpu_count()):
        add(Problem.of("150,000 × 9, lognormal array", X, y, "default threads"))
    yield comparison

    comparison = Comparison("Ridge regression", "λ = 0.1.")
    for n, columns in (244, 4), (100, 2000), (10**5, 9):
        X, signal = lognormal(n, columns)
        problem = Problem.of(f"{n:,} × {columns + 1:,}", X, signal + y[:n], ridge=0.1)
        peers = {"scikit-learn": partial(scikit_learn, Ridge(0.1 * n), problem)}
        problem.compare(comparison, loss, peers)
    yield comparison
