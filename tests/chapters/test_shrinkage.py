"""Chapter 19's numbers, against refits that leave out each animal in turn."""

import numpy as np
import pytest

from estimation import datasets

PENALTIES = [0, 1e-7, 1e-6, 1e-5, 1e-4, 1e-3, 0.01, 0.1, 1, 10]


@pytest.fixture(scope="module")
def dugongs():
    table = datasets.dugongs(as_frame=False)
    length = table["length"]
    powers = ((length - length.mean()) / length.std())[:, None] ** np.arange(1, 11)
    return np.column_stack([length**0, powers / powers.std(axis=0)]), table["age"]


def miss(X, y, i, penalty):
    """Return row i's held-out residual, with the penalty as invented rows."""
    invented = np.sqrt((len(y) - 1) * penalty) * np.eye(X.shape[1])[1:]
    rows = np.vstack([np.delete(X, i, axis=0), invented])
    return y[i] - X[i] @ np.linalg.lstsq(rows, np.r_[np.delete(y, i), 0 * invented[:, 0]])[0]


def held_out_rmse(X, y, penalty):
    return np.mean([miss(X, y, i, penalty) ** 2 for i in range(len(y))]) ** 0.5


def test_each_penalty(chapter, dugongs):
    scores = {penalty: held_out_rmse(*dugongs, penalty) for penalty in PENALTIES}
    for penalty, rmse in scores.items():
        assert chapter("shrinkage").says(f"λ = {penalty:g} held-out RMSE {rmse:.2f}")
    assert sorted(scores, key=scores.get)[:2] == [1e-5, 0.1]


def test_nested_cross_validation(chapter, dugongs):
    X, y = dugongs
    misses = []
    for i in range(len(y)):
        others = np.delete(X, i, axis=0), np.delete(y, i)
        _, best = min((held_out_rmse(*others, penalty), penalty) for penalty in PENALTIES)
        misses.append(miss(X, y, i, best))
    nested = np.mean(np.square(misses)) ** 0.5
    assert chapter("shrinkage").says(f"7.7 years without a penalty, and {nested:.1f} with one")
    assert chapter("shrinkage").says("parabola, whose held-out RMSE is 4.1")


def test_junk_columns(chapter):
    assert chapter("shrinkage").says("training MSE 0.75 fresh MSE 1.26 2m/n 0.51")
