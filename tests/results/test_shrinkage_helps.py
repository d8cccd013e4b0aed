"""Some multiple cȳ with c < 1 beats ȳ, and the best c is θ*²/(θ*² + τ²/n).

Every sample from a small population is listed, so the expected squared error of each c is exact.
"""

from itertools import product

from hypothesis import example, given
from hypothesis import strategies as st
from results.exact import TINY, exact, mean, numbers, variance

populations = st.lists(numbers, min_size=2, max_size=3).map(exact).filter(variance)


@given(population=populations, n=st.integers(1, 3), c=numbers)
@example(population=exact([-1, 1]), n=2, c=0)
def test_shrinkage_helps(population, n, c):
    truth, spread = mean(population), variance(population) / n
    means = exact([mean(sample) for sample in product(population, repeat=n)])

    def error(c):
        return mean((c * means - truth) ** 2)

    best = truth**2 / (truth**2 + spread)
    assert error(c) == c**2 * spread + (1 - c) ** 2 * truth**2
    assert best < 1
    assert error(best - TINY) > error(best) < error(best + TINY)
    assert error(best) == best * spread < error(1)
