"""Log loss has no minimizer exactly when some direction helps one row and hurts none.

Every set of outcomes is tried on small designs. The direction is found by listing whole-number
vectors. Whether there is a minimizer is found apart from that: a fit with a vanishing ridge penalty
settles if there is one, and runs away if there is not.
"""

from itertools import product

import numpy as np
import pytest

from estimation import fit_logistic

DESIGNS = [
    np.array([[1, 1], [1, 2], [1, 2], [1, 3]]),
    np.array([[1, 0, 0], [1, 1, 0], [1, 0, 1], [1, 1, 1], [1, 1, 1]]),
    np.array([[1, 2], [2, 4], [0, 0], [-1, -2]]),  # collinear, with a row of zeros
]


def is_separated(X, y):
    margins = np.array(list(product(range(-6, 7), repeat=X.shape[1]))) @ X.T * (2 * y - 1)
    return ((margins >= 0).all(axis=1) & (margins > 0).any(axis=1)).any()


def runs_away(X, y):
    theta, log_odds = np.zeros(X.shape[1]), []
    for penalty in 10.0 ** -np.arange(1, 10):
        for _ in range(15):
            p = 1 / (1 + np.exp(-X @ theta))
            curvature = X.T * (p * (1 - p)) @ X + penalty * np.eye(len(theta))
            theta -= np.linalg.solve(curvature, X.T @ (p - y) + penalty * theta)
        log_odds.append(X @ theta)
    return np.abs(log_odds[-1] - log_odds[-2]).max() > 0.1


def outcomes(X):
    return map(np.array, product([0, 1], repeat=len(X)))


@pytest.mark.parametrize("X", DESIGNS)
def test_separation(X):
    verdicts = [(is_separated(X, y), runs_away(X, y)) for y in outcomes(X)]
    assert set(verdicts) == {(True, True), (False, False)}


@pytest.mark.parametrize("X", DESIGNS[:2])
def test_package_agrees(X):
    for y in outcomes(X):
        if is_separated(X, y):
            with pytest.raises(ValueError, match=r"no minim|separat"):
                fit_logistic(X[:, 1:], y)
        else:
            assert fit_logistic(X[:, 1:], y).average_loss <= np.log(2) + 1e-12
