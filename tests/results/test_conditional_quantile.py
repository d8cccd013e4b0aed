"""Expected pinball loss is least just where P(y < Q) ≤ q ≤ P(y ≤ Q), for each value of x."""

from fractions import Fraction

import sympy as sp
from hypothesis import given
from hypothesis import strategies as st
from results.exact import exact, minimizers, pinball, probes, risk, vectors
from results.forecasts import TWELFTHS, populations, tickets, with_features

levels = st.sampled_from(TWELFTHS[1:-1])


def is_quantile(y, q, guess):
    return Fraction(int(sum(y < guess)), len(y)) <= q <= Fraction(int(sum(y <= guess)), len(y))


@given(population=populations, q=levels)
def test_conditional_quantile(population, q):
    y = exact(tickets(population))
    low, high = minimizers(pinball(q), y)
    for guess in probes(y):
        assert is_quantile(y, q, guess) == (low <= guess <= high)


@given(population=with_features, q=levels, rival=vectors(3))
def test_no_rule_beats_the_conditional_quantiles(population, q, rival):
    y = exact([value for _, value in population])
    groups = [exact([value for k, value in population if k == x]) for x, _ in population]
    best = exact([next(v for v in group if is_quantile(group, q, v)) for group in groups])
    other = exact([rival[x] for x, _ in population])
    assert risk(pinball(q), y, best) <= risk(pinball(q), y, other)


def test_a_continuous_population():
    y, guess, q = *sp.symbols("y guess", positive=True), sp.Rational(9, 10)
    below = sp.integrate((1 - q) * (guess - y) * sp.exp(-y), (y, 0, guess))
    above = sp.integrate(q * (y - guess) * sp.exp(-y), (y, guess, sp.oo))
    assert sp.solve((below + above).diff(guess), guess) == [sp.log(10)]
