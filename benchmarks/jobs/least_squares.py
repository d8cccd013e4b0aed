"""Least squares, beside scikit-learn and statsmodels."""

from collections.abc import Iterator
from functools import partial

from sklearn.linear_model import LinearRegression
from statsmodels.api import OLS

from benchmarks.peers import scikit_learn
from benchmarks.problems import problems
from benchmarks.tables import Comparison
from estimation import Squared


def run() -> Iterator[Comparison]:
    comparison, loss = Comparison("Least squares"), Squared()
    for problem in problems():
        peers = {
            "scikit-learn": partial(scikit_learn, LinearRegression(), problem),
            "statsmodels `OLS`": lambda p=problem: OLS(p.y, p.design).fit().params,
        }
        problem.compare(comparison, loss, peers)
    yield comparison
