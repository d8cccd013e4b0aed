"""No loss makes the variance the only best guess, even for populations on the values 0 and 2.

A loss is a table of numbers, and to elicit a summary it must satisfy linear inequalities. A linear
program finds the widest margin by which any table can. The mean is the control.
"""

import numpy as np
import pytest
from scipy.optimize import linprog

VALUES = np.array([0, 2])
POPULATIONS = [np.array([1 - share, share]) for share in (0, 0.25, 0.5, 1)]


def widest_margin(summary):
    guesses = sorted({summary(chances) for chances in POPULATIONS})
    rows = []
    for chances in POPULATIONS:
        right = guesses.index(summary(chances))
        for rival in set(range(len(guesses))) - {right}:
            table = np.zeros((len(guesses), 2))
            table[right], table[rival] = chances, -chances
            rows.append([*table.ravel(), 1])  # the right guess's loss + margin ≤ the rival's
    costs = [0] * (len(rows[0]) - 1) + [-1]
    return -linprog(costs, A_ub=rows, b_ub=np.zeros(len(rows)), bounds=(-1, 1)).fun


def test_variance_not_elicitable():
    assert widest_margin(lambda p: p @ VALUES) > 0.01
    assert widest_margin(lambda p: p @ VALUES**2 - (p @ VALUES) ** 2) == pytest.approx(0, abs=1e-9)
