"""Tilted squared loss has one minimizer, the one point where the weighted distances balance."""

from hypothesis import given
from hypothesis import strategies as st
from results.exact import close_to, floats, minimizers, probes, samples
from results.forecasts import TWELFTHS

from estimation import Expectile, fit_constant


@given(y=samples, q=st.sampled_from(TWELFTHS[1:-1]))
def test_expectile_balance(y, q):
    low, high = minimizers(lambda e: (q if e >= 0 else 1 - q) * e * e, y)
    assert low == high
    for theta in (low, *probes(y)):
        balances = q * sum(y[y > theta] - theta) == (1 - q) * sum(theta - y[y < theta])
        assert balances == (theta == low)
    assert fit_constant(floats(y), Expectile(float(q))).theta == close_to(low)
