"""The minimizers of the average zero–one loss are exactly the modes.

The loss is worked out in exact fractions at every observation, between them and beyond them. The
best of those points must be the values that the standard library counts as most common.
"""

from statistics import multimode

from hypothesis import given
from results.exact import edge_samples, probes, risk, samples, zero_one


@given(y=samples)
@edge_samples()
def test_mode_minimizes_zero_one(y):
    heights = {theta: risk(zero_one, y, theta) for theta in probes(y)}
    best = {theta for theta in heights if heights[theta] == min(heights.values())}
    assert best == set(multimode(y))
