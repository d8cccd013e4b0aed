"""After t steps on a smooth convex function, the gap is at most |θ⁽⁰⁾ − θ̂|² / (2ηt).

The functions are sums of Huber losses of linear forms, in exact fractions. They are least at 0, may
be flat in some directions, and have a gradient whose Lipschitz constant is at most Σ|xᵢ|².
"""

from fractions import Fraction

from hypothesis import assume, given
from hypothesis import strategies as st
from results.exact import clip, exact, huber, positives, small, vectors


def gaps_over_bounds(X, start, alpha, step_size, steps):
    theta = start
    for t in range(1, steps + 1):
        theta = theta - step_size * (exact([clip(z, alpha) for z in X @ theta]) @ X)
        yield sum(map(huber(alpha), X @ theta)) / (start @ start / (2 * step_size * t))


@given(entries=vectors(6, small), start=vectors(2), alpha=positives, part=st.integers(1, 4))
def test_descent_smooth_convex(entries, start, alpha, part):
    assume(any(entries) and any(start))
    step_size = Fraction(part, 4) / (entries @ entries)
    assert max(gaps_over_bounds(entries.reshape(3, 2), start, alpha, step_size, 8)) <= 1


def test_the_bound_is_of_the_right_size_and_needs_its_small_step():
    one = exact([[1]])
    assert max(gaps_over_bounds(one, exact([21]), 1, 1, 10)) > Fraction(2, 5)
    assert max(gaps_over_bounds(one, exact([1]), 1, 2, 10)) > 1
