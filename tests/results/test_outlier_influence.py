"""Moving one observation by δ moves the mean by δ/n. For n ≥ 3 the medians stay among the others.

Each observation is moved in turn, in exact fractions, and the medians are found by a brute-force
search. Two observations show that n ≥ 3 is needed.
"""

from hypothesis import given
from results.exact import close_to, edge_samples, exact, floats, mean, minimizers, numbers, samples

from estimation import fit_constant


@given(y=samples, delta=numbers)
@edge_samples(delta=10**9)
@edge_samples(delta=-(10**9))
def test_outlier_influence(y, delta):
    n = len(y)
    for j in range(n):
        others = [*y[:j], *y[j + 1 :]]
        moved = exact([*others, y[j] + delta])
        assert n * (mean(moved) - mean(y)) == delta
        if n >= 3:
            low, high = minimizers(abs, moved)
            assert min(others) <= low <= high <= max(others)


def test_two_observations_are_too_few():
    assert minimizers(abs, exact([0, 10**9])) == (0, 10**9)


@given(y=samples, delta=numbers)
@edge_samples(delta=10**9)
def test_package_agrees(y, delta):
    moved = floats([y[0] + delta, *y[1:]])
    assert fit_constant(moved).theta - fit_constant(floats(y)).theta == close_to(delta / len(y))
