"""Among linear unbiased estimates of c·θ*, least squares alone has the least variance.

SymPy finds every vector a that makes a·y unbiased, and calculus finds the best of them. It must
give the same estimate as least squares in every outcome, and a rival must have a larger variance.
"""

from hypothesis import given
from hypothesis import strategies as st
from results.chance import best_unbiased, designs, estimates, uncorrelated_errors
from results.exact import mean, positives, variance, vectors


@given(X=designs(spare_rows=1), tau=positives, data=st.data())
def test_gauss_markov(X, tau, data):
    n, m = X.shape
    truth, c = data.draw(vectors(m)), data.draw(vectors(m))
    responses = X @ truth + uncorrelated_errors([tau] * n)
    best, directions = best_unbiased(X, c, responses)

    assert list(responses @ best) == list(estimates(X, responses) @ c)
    for d in directions:
        rival = responses @ (best + data.draw(positives) * d)
        assert mean(rival) == c @ truth
        assert variance(rival) > variance(responses @ best)
