"""Σw|y − θ| is least just where at most half of the weight is strictly on either side."""

from hypothesis import given
from results.exact import close_to, exact, floats, probes, samples
from results.forecasts import populations

from estimation import Absolute, fit_constant


def check(y, w, total_loss):
    heights = {theta: total_loss(theta) for theta in probes(y)}
    best = [theta for theta in heights if heights[theta] == min(heights.values())]
    halves = [t for t in heights if max(sum(w[y < t]), sum(w[y > t])) <= sum(w) / 2]
    assert best == halves
    return best[0], best[-1]


@given(populations)
def test_weighted_median(population):
    y, w = exact(population).T
    ends = check(y, w, lambda theta: sum(w * abs(y - theta)))
    assert fit_constant(floats(y), Absolute(), weights=floats(w)).minimizers == close_to(ends)


@given(samples.filter(all))
def test_percentage_error(y):
    check(y, 1 / abs(y), lambda theta: sum(100 * abs((y - theta) / y)) / len(y))
