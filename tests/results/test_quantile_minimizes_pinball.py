"""The minimizers of the average pinball loss run from the ⌈nq⌉th value to the (⌊nq⌋ + 1)th.

A brute-force search in exact fractions finds every best constant. Each data set is tried with a q
that makes nq whole, with q just to each side of that, and with q next to 0 and next to 1.
"""

from fractions import Fraction
from math import ceil, floor

from hypothesis import example, given
from hypothesis import strategies as st
from results.exact import TINY, close_to, edge_samples, exact, floats, minimizers, pinball, samples

from estimation import Quantile, fit_constant

levels = st.integers(1, 19).map(lambda k: Fraction(k, 20))


@given(y=samples, level=levels)
@edge_samples(level=Fraction(1, 2))
def test_quantile_minimizes_pinball(y, level):
    n, smallest = len(y), dict(enumerate(sorted(y), start=1))
    whole = Fraction(floor(n * level), n)
    for q in level, whole - TINY, whole, whole + TINY, TINY, 1 - TINY:
        if 0 < q < 1:
            assert minimizers(pinball(q), y) == (smallest[ceil(n * q)], smallest[floor(n * q) + 1])


@given(y=samples, q=levels)
@edge_samples(q=Fraction(1, 4))
@example(y=exact(range(25)), q=Fraction("0.28"))  # in floats, 25 × 0.28 > 7
def test_package_agrees(y, q):
    fit = fit_constant(floats(y), Quantile(float(q)))
    assert fit.minimizers == close_to(minimizers(pinball(q), y))
