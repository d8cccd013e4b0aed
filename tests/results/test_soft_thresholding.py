"""The MSE plus λ|θ| is least at sign(ȳ)·max(|ȳ| − λ/2, 0), and nowhere else.

On each side of zero the objective is a parabola, whose vertex three exact heights determine. So
the minimizer is one of the two vertices, or the corner between them.
"""

from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st
from results.exact import edge_samples, mean, positives, risk, samples, squared


@given(y=samples, penalty=positives | st.just(Fraction(0)))
@edge_samples(penalty=Fraction(6))
@edge_samples(penalty=Fraction(2))
def test_soft_thresholding(y, penalty):
    def objective(theta):
        return risk(squared, y, theta) + penalty * abs(theta)

    def vertex(side):
        near, middle, far = (objective(side * step) for step in (1, 2, 3))
        return side * (2 + (near - far) / (2 * (near - 2 * middle + far)))

    candidates = {vertex(-1), 0, vertex(1)}
    least = min(map(objective, candidates))
    sign = (mean(y) > 0) - (mean(y) < 0)
    expected = sign * max(abs(mean(y)) - penalty / 2, 0)
    assert [theta for theta in candidates if objective(theta) == least] == [expected]
