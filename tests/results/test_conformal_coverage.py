"""The ⌈(n + 1)p⌉-th smallest calibration score covers a new row with probability at least p.

A fixed table in a random order is exchangeable, though its rows are not independent. Every order
is listed: its first row trains a model, its last is the new row, and the rest calibrate.
"""

import math
from fractions import Fraction
from itertools import permutations

from hypothesis import example, given
from hypothesis import strategies as st
from results.exact import mean, numbers, shares

levels = shares.filter(lambda p: 0 < p < 1)


def covers(scores, p):
    *calibration, new = scores
    j = math.ceil((len(calibration) + 1) * p)
    return Fraction(new <= [*sorted(calibration), math.inf][j - 1])


@given(y=st.lists(numbers, min_size=3, max_size=5), p=levels)
@example(y=[1, 1, 1, 1], p=Fraction(1, 2))
@example(y=[0, 1, 3, 7, 15], p=Fraction(3, 4))
@example(y=[0, 1, 3, 7, 15], p=Fraction(9, 10))
def test_conformal_coverage(y, p):
    orders = [[abs(value - fitted) for value in rest] for fitted, *rest in permutations(y)]
    coverage = mean([covers(scores, p) for scores in orders])
    assert coverage >= p
    if all(len(set(scores)) == len(scores) for scores in orders):
        assert coverage < p + Fraction(1, len(y) - 1)


def test_calibrating_on_the_training_rows_can_fail():
    """Scores around the calibration rows' own mean are too small for a new row."""
    p, orders = Fraction(2, 3), permutations(map(Fraction, [0, 1, 3]))
    assert mean([covers([abs(v - mean(y[:-1])) for v in y], p) for y in orders]) < p
