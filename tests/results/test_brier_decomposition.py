"""The Brier score is reliability − resolution + uncertainty."""

from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st
from results.exact import mean
from results.forecasts import TWELFTHS

days = st.tuples(st.sampled_from([Fraction(0), Fraction(1)]), st.sampled_from(TWELFTHS[::4]))


@given(st.lists(days, min_size=1, max_size=12))
def test_brier_decomposition(record):
    overall = mean([y for y, _ in record])
    parts = overall * (1 - overall)
    for forecast in {said for _, said in record}:
        group = [y for y, said in record if said == forecast]
        share = Fraction(len(group), len(record))
        parts += share * ((forecast - mean(group)) ** 2 - (mean(group) - overall) ** 2)
    assert mean([(y - said) ** 2 for y, said in record]) == parts
