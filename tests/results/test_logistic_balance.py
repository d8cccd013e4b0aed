"""The gradient of the average log loss is −Xᵀ(y − p̂)/n, and vanishes just at a minimizer."""

import numpy as np
import pytest
from scipy.optimize import approx_fprime, fsolve, minimize

from estimation import fit_logistic


def problem(seed):
    rng = np.random.default_rng(seed)
    X = np.column_stack([np.ones(60), rng.normal(size=(60, 2))])
    return X, (rng.random(60) < 1 / (1 + np.exp(-X @ [0.3, 1, -0.5]))).astype(float)


@pytest.mark.parametrize("seed", range(4))
def test_logistic_balance(seed):
    X, y = problem(seed)

    def forecasts(theta):
        return 1 / (1 + np.exp(-X @ theta))

    def risk(theta):
        return -np.log(np.where(y, forecasts(theta), 1 - forecasts(theta))).mean()

    def balance(theta):
        return X.T @ (y - forecasts(theta))

    anywhere = np.array([1.0, -2, 0.5])
    assert approx_fprime(anywhere, risk) == pytest.approx(-balance(anywhere) / 60, abs=1e-6)
    # Nelder–Mead compares heights, and knows of no gradient.
    lowest = minimize(risk, anywhere, method="Nelder-Mead", options={"xatol": 1e-9, "fatol": 1e-15})
    assert fsolve(balance, np.zeros(3)) == pytest.approx(lowest.x, abs=1e-6)
    assert np.asarray(fit_logistic(X[:, 1:], y).theta) == pytest.approx(lowest.x, abs=1e-6)
