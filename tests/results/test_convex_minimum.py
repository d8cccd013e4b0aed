"""A critical point of a convex function is a global minimum.

The functions are sums of squares, fourth powers and absolute values of linear expressions, in one
to three variables. Each is tilted until its gradient at a is zero, which keeps it convex, and then
compared in exact fractions with points far from a and very near it. It may have corners elsewhere.
"""

from hypothesis import assume, given
from hypothesis import strategies as st
from results.exact import TINY, tables, vectors


@given(table=tables(), data=st.data())
def test_convex_minimum(table, data):
    W, shifts = table
    powers = [data.draw(st.sampled_from([1, 2, 4])) for _ in shifts]
    a, b = (data.draw(vectors(W.shape[1])) for _ in range(2))
    at_a = list(zip(W @ a + shifts, powers, strict=True))
    assume((0, 1) not in at_a)  # f must be differentiable at a
    gradient = W.T @ [p * abs(u) ** p / u if u else 0 for u, p in at_a]

    def f(theta):
        return sum(abs(W @ theta + shifts) ** powers) - gradient @ theta

    for t in 1, -1, TINY, -TINY:
        assert f(a) <= f(a + t * (b - a))
