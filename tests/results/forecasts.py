"""Finite populations, in exact fractions, for the theorems about what a loss asks for."""

from fractions import Fraction

from hypothesis import strategies as st
from results.exact import numbers

# Each is a list of (value, how many tickets have it).
populations = st.lists(st.tuples(numbers, st.integers(1, 4)), min_size=1, max_size=5)
# The same, with a feature that takes up to three values.
with_features = st.lists(st.tuples(st.integers(0, 2), numbers), min_size=1, max_size=8)
TWELFTHS = [Fraction(k, 12) for k in range(13)]


def tickets(population):
    return [value for value, count in population for _ in range(count)]


def expected(loss, p, forecast):
    """Return the expected loss as an average over twelve days, of which 12p are rainy."""
    days = [1] * int(12 * p) + [0] * int(12 - 12 * p)
    return sum(loss(y, forecast) for y in days) / 12


def best_forecasts(loss, p):
    heights = {forecast: expected(loss, p, forecast) for forecast in TWELFTHS}
    return [forecast for forecast in heights if heights[forecast] == min(heights.values())]
