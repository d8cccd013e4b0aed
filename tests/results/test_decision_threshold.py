"""Acting is cheaper exactly when p is above c_FP / (c_FP + c_FN)."""

from fractions import Fraction
from itertools import product

from results.forecasts import TWELFTHS, expected


def test_decision_threshold():
    for p, false_positive, false_negative in product(TWELFTHS, range(1, 6), range(1, 6)):
        costs = {(0, "act"): false_positive, (1, "wait"): false_negative}
        acting, waiting = (
            expected(lambda *case, costs=costs: Fraction(costs.get(case, 0)), p, decision)
            for decision in ("act", "wait")
        )
        threshold = Fraction(false_positive, false_positive + false_negative)
        assert (acting < waiting, acting == waiting) == (p > threshold, p == threshold)
