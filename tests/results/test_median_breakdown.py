"""One observation can carry off the mean, and it takes ⌊(n + 1)/2⌋ for the median or Huber.

The estimates are midpoints of minimizers found by brute force in exact fractions. With one
replacement too few, they stay near the data wherever the replaced values go.
"""

from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st
from results.exact import exact, huber, minimizers, numbers, positives, squared

FAR = Fraction(10**12)


@given(y=st.lists(numbers, min_size=1, max_size=6), alpha=positives, data=st.data())
def test_median_breakdown(y, alpha, data):
    def estimate(loss, replacements, alpha=0):
        return sum(minimizers(loss, exact([*replacements, *y[len(replacements) :]]), alpha)) / 2

    assert estimate(squared, [FAR]) > FAR / 10

    enough = (len(y) + 1) // 2
    wild = st.lists(
        st.sampled_from([-FAR, FAR]) | numbers, min_size=enough - 1, max_size=enough - 1
    )
    for loss, reach in (abs, 0), (huber(alpha), alpha):
        assert estimate(loss, [FAR] * enough, reach) > FAR / 10
        for too_few in [FAR] * (enough - 1), [-FAR] * (enough - 1), data.draw(wild):
            assert min(y) - reach <= estimate(loss, too_few, reach) <= max(y) + reach
