"""With one indicator for each group, the best parameters are the groups' own best constants.

The theorem holds under any loss, so the loss is a random table of costs for the observations and
predictions 0 to 3, and other predictions are taken to cost more. Every combination of parameters
is tried, and the set of best ones must be the product of the groups' sets.
"""

from fractions import Fraction
from itertools import product

import numpy as np
from hypothesis import example, given
from hypothesis import strategies as st
from results.exact import exact, floats, huber, mean, minimizers, pinball, squared, vectors

from estimation import Absolute, Huber, Quantile, Squared, fit_linear

VALUES = range(4)
groupings = st.lists(
    st.lists(st.sampled_from(VALUES), min_size=1, max_size=4), min_size=1, max_size=3
)


def indicators(groups):
    return np.repeat(np.eye(len(groups), dtype=int), list(map(len, groups)), axis=0)


def best(candidates, score):
    scores = {candidate: score(candidate) for candidate in candidates}
    least = min(scores.values())
    return {candidate for candidate in scores if scores[candidate] == least}


@given(groups=groupings, costs=vectors(16, st.integers(0, 3)))
@example(groups=[[2]], costs=exact(range(16)))
@example(groups=[[0, 3], [1, 1]], costs=exact([abs(a - b) for a in VALUES for b in VALUES]))
def test_indicator_model(groups, costs):
    loss, X, y = costs.reshape(4, 4), indicators(groups), np.concatenate(groups)
    together = best(product(VALUES, repeat=len(groups)), lambda theta: mean(loss[y, X @ theta]))
    apart = [best(VALUES, lambda theta, group=group: mean(loss[group, theta])) for group in groups]
    assert together == set(product(*apart))


@given(groups=groupings)
def test_package_agrees(groups):
    X, y = floats(indicators(groups)), np.concatenate(groups)
    for loss, formula, alpha in [
        (Squared(), squared, 0),
        (Absolute(), abs, 0),
        (Huber(1), huber(Fraction(1)), 1),
        (Quantile(0.25), pinball(Fraction(1, 4)), 0),
    ]:
        fit = fit_linear(X, y, loss, intercept=False)
        for theta, group in zip(fit.theta, groups, strict=True):
            low, high = minimizers(formula, exact(group), alpha)
            assert low - 1e-9 <= theta <= high + 1e-9
