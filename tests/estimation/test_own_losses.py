"""A subclass is fitted by its own formula, and trusted only for what it declares itself."""

from dataclasses import dataclass

import numpy as np
import pytest

import estimation as es

pytestmark = pytest.mark.filterwarnings("error")

X, Y = np.arange(9.0), np.array([1, 2, 2.5, 4, 9, 3, 8, 30, 7])
PARENTS = [es.Squared(), es.Absolute(), es.Huber(2), es.Quantile(0.9), es.Expectile(0.2)]


def fourth(y, y_hat):
    return (y - y_hat) ** 4


class Fourth:
    def of_residual(self, e):
        return e**4


def results(loss):
    return np.concatenate(
        [
            es.fit_constant(Y, loss).minimizers,
            [es.fit_constant(Y, loss).average_loss, es.fit_linear(X, Y, loss).average_loss],
            es.fit_linear(X, Y, loss).theta,
            es.fit_constant(Y, loss, weights=X).minimizers,
            es.average_loss(range(6), Y, loss),
            es.loss_surface(range(5), [1, 2], X, Y, loss).ravel(),
            es.leave_one_out(None, Y, loss).predictions,
            es.cross_validate(X, Y, loss, folds=2).predictions,
            es.bootstrap(Y, loss, resamples=4).estimates,
        ]
    )


@pytest.fixture(scope="module")
def expected():
    return results(fourth)


@pytest.mark.parametrize("parent", PARENTS, ids=str)
def test_a_new_formula_inherits_nothing_from_the_old(parent, expected):
    arguments = [value for name, value in vars(parent).items() if not name.startswith("_")]
    loss = type("Mine", (Fourth, type(parent)), {})(*arguments)
    assert results(loss) == pytest.approx(expected, rel=1e-5)
    assert loss.derivative(3, 1) == pytest.approx(-32)
    assert loss.minimizers(Y) == pytest.approx(expected[:2], rel=1e-6)
    assert (loss.name, loss.convex, loss.quantile_level) == ("loss Mine", False, None)


def test_a_new_call_is_the_formula(expected):
    class Called(es.Squared):
        def __call__(self, y, y_hat):
            return super().__call__(y, y_hat) ** 2

    assert results(Called()) == pytest.approx(expected, rel=1e-5)


def test_a_formula_may_build_on_its_parent():
    class Doubled(es.Huber):
        def of_residual(self, e):
            return 2 * super().of_residual(e)

    class FromSlope(es.Huber):
        def of_residual(self, e):
            return self.slope(e) * (2 * e - self.slope(e))

    plain = es.fit_constant(Y, es.Huber(2))
    for loss in Doubled(2), FromSlope(2):
        fit = es.fit_constant(Y, loss)
        assert (fit.theta, fit.average_loss) == pytest.approx((plain.theta, 2 * plain.average_loss))
        assert loss.derivative(9, 0) == pytest.approx(-4)


def test_a_subclass_with_the_same_formula_keeps_its_parents_answers():
    class Renamed(es.Absolute):
        name = "distance"

    fit = es.fit_constant([5, 10, 30, 40], Renamed())
    assert (fit.minimizers, fit.certain) == ((10, 30), True)


def test_a_best_constant_that_takes_no_weights_is_used_only_without_them():
    @dataclass(frozen=True)
    class Scaled(es.Loss):
        level: float

        @property
        def name(self):
            return "scaled loss"

        def of_residual(self, e):
            return self.level * e**2

        def slope(self, e):
            return 2 * self.level * e

        def minimizers(self, y):
            return float(y.mean()), float(y.mean())

    assert es.fit_constant(Y, Scaled(3)).theta == Y.mean()
    assert es.fit_constant(Y, Scaled(3), weights=X).theta == pytest.approx(X @ Y / X.sum())
    assert results(Scaled(1)) == pytest.approx(results(es.Squared()), rel=1e-5)


def test_a_fit_says_whether_its_minimum_is_certain():
    class Declared(Fourth, es.Loss):
        convex = True

    for loss, certain in (
        (es.Huber(), True),
        (Declared(), True),
        (es.Biweight(5), False),
        (fourth, False),
    ):
        for fit in es.fit_constant(Y, loss), es.fit_linear(X, Y, loss):
            assert (fit.certain, "the lowest found" in repr(fit)) == (certain, not certain)


def test_the_derivative_follows_a_replaced_call():
    class Tripled(es.Squared):
        def __call__(self, y, y_hat):
            return 3 * super().__call__(y, y_hat)

    assert Tripled().derivative(Y, 5) == pytest.approx(6 * (5 - Y), rel=1e-6)


def test_a_subclass_with_a_weight_for_each_row_is_fitted_but_not_resampled():
    class Weighted(es.Squared):
        def of_residual(self, e):
            return (1 + X) * e**2

    assert es.fit_constant(Y, Weighted()).theta == pytest.approx(np.average(Y, weights=1 + X))
    line = es.fit_linear(X, Y, weights=1 + X).theta.tolist()
    assert es.fit_linear(X, Y, Weighted()).theta.tolist() == pytest.approx(line)
    with pytest.raises(ValueError, match="data of its own"):
        es.bootstrap(Y, Weighted())
