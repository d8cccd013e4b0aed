"""The MSE plus λΣθⱼ², with the intercept unpenalized, has one minimizer, whatever the rank.

SymPy differentiates the objective as written. Its Hessian must be positive definite, and its one
critical point must be the book's formula.
"""

import sympy
from hypothesis import example, given
from results.exact import close_to, exact, floats, positives, tables

from estimation import fit_linear


def formula(features, y, penalty):
    n, k = features.shape
    X, J = sympy.ones(n, 1).row_join(sympy.Matrix(features)), sympy.diag(0, *[1] * k)
    return (X.T * X + n * penalty * J).inv() * X.T * sympy.Matrix(y)


@given(table=tables(), penalty=positives)
@example(table=(exact([[1, 2, 3]]), exact([5])), penalty=1)
@example(table=(exact([[1, 0, 0], [1, 1, 1], [1, 2, 2]]), exact([1, 5, 3])), penalty=1)
def test_ridge_solution(table, penalty):
    features, y = table
    _, *theta = sympy.ring(f"theta:{features.shape[1] + 1}", sympy.QQ)
    squares = sum(
        (value - theta[0] - row @ theta[1:]) ** 2 for row, value in zip(*table, strict=True)
    )
    objective = squares / len(y) + sum(slope**2 for slope in theta[1:]) * penalty

    gradient = [objective.diff(each) for each in theta]
    hessian = sympy.Matrix([[slope.diff(each).as_expr() for each in theta] for slope in gradient])
    assert hessian.is_positive_definite
    assert not any(slope(*formula(features, y, penalty)) for slope in gradient)


@given(table=tables(), penalty=positives)
def test_package_agrees(table, penalty):
    features, y = table
    fit = fit_linear(floats(features), floats(y), ridge=float(penalty))
    assert floats(fit.theta) == close_to(list(formula(features, y, penalty)))
