"""The ladder of powers, and the way back from it to the data's own scale."""

from typing import Any

import numpy as np

from estimation._exact.weighted_summaries import weighted_mean
from estimation._tables import Array, as_array, as_number, describe, refuse_any, shaped_like
from estimation.fits import Fit
from estimation.model_fit import ModelFit


def ladder(values: Any, power: float) -> Any:
    r"""Move values to a rung of the ladder of powers.

    Rung :math:`p` is :math:`v^p`, and rung 0 is :math:`\log v`. A negative power reverses the
    order. A Series keeps its index and its name.

    Parameters
    ----------
    values
        Positive numbers. A positive power also takes zero, and a whole power also takes
        negative numbers.
    power
        The rung.

    Examples
    --------
    >>> ladder([1, 4, 9], 0.5)
    array([1., 2., 3.])
    >>> ladder(1, 0)
    0.0
    """
    v, power = _in_domain(values, power)
    with np.errstate(over="ignore"):
        moved = np.log(v) if power == 0 else v**power
    lost = (moved == 0) & (v != 0) & (power != 0)
    refuse_any(lost, values, "values", "whose result is too small for float64. Rescale.")
    return _in_range(values, moved)


def ladder_inverse(values: Any, power: float) -> Any:
    r"""Undo ``ladder``: return :math:`w^{1/p}`, or :math:`e^w` for power 0.

    An even power forgets the sign, so its inverse is the root that is not negative.

    Parameters
    ----------
    values
        Numbers on the rung. One that no number is sent to, such as a negative square root, is
        refused.
    power
        The rung that they are on.

    Examples
    --------
    >>> ladder_inverse([1, 2, 3], 0.5)
    array([1., 4., 9.])
    """
    return _invert(values, power, "values")


def smearing_factor(fit: Fit) -> float:
    r"""Return Duan's smearing factor for a fit to log y (``back-transformation``).

    .. math:: \frac{1}{n} \sum_{i=1}^n \exp(e_i)

    The mean is weighted if the fit was.

    Parameters
    ----------
    fit
        A constant or linear fit whose response was ``ladder(y, 0)``.

    Examples
    --------
    The geometric mean of 1 and 4 is 2, and their mean is 2.5.

    >>> from estimation import fit_constant
    >>> round(smearing_factor(fit_constant(ladder([1, 4], 0))), 6)
    1.25
    """
    _check_fit(fit, Fit)
    e, weights = fit._counted()
    return weighted_mean(_invert(e, 0, "The fit's residuals"), weights)


def back_transform(fit: ModelFit, X: Any, power: float = 0, smearing: bool = False) -> Any:
    r"""Return predictions on y's own scale, from a fit to ``ladder(y, power)``.

    For a least squares fit to log y, :math:`\exp(\hat y)` estimates a geometric mean, which is
    at most the mean (``back-transformation``). Smearing corrects for that.

    Parameters
    ----------
    fit
        A linear or constant fit whose response was ``ladder(y, power)``.
    X
        The rows to predict for, as ``predict`` takes them.
    power
        The rung of the response.
    smearing
        Whether to multiply by ``smearing_factor(fit)``. It applies to power 0 only.

    Examples
    --------
    >>> from estimation import fit_linear
    >>> fit = fit_linear([1, 2, 3], ladder([2, 4, 8], 0))
    >>> back_transform(fit, [4, 5]).round(6)
    array([16., 32.])
    """
    _check_fit(fit, ModelFit)
    if smearing and power != 0:
        raise ValueError(f"The smearing factor is for logs (power 0), but power is {power}.")
    original = _invert(fit.predict(X), power, "The prediction")
    return original * smearing_factor(fit) if smearing else original


def _check_fit(fit: Any, kind: type) -> None:
    if not isinstance(fit, kind):
        raise ValueError(
            "fit must be the result of fit_linear or fit_constant, but it is of type "
            f"{type(fit).__name__}. To move plain values back, use ladder_inverse."
        )


def _invert(values: Any, power: float, name: str) -> Any:
    w, power = as_array(values, describe(values, name)), as_number(power, "power")
    if power != 0:
        impossible = ((w < 0) & (power % 2 != 1)) | ((w == 0) & (power < 0))
        problem = f"which power {power:g} never gives. Use a log, or leave out such rows."
        refuse_any(impossible, values, name, problem)
    with np.errstate(over="ignore"):
        moved = np.exp(w) if power == 0 else np.sign(w) * np.abs(w) ** (1 / power)
    return _in_range(values, moved, name)


def _in_domain(values: Any, power: float) -> tuple[Array, float]:
    v, power = as_array(values, describe(values, "values")), as_number(power, "power")
    outside = ((v < 0) & (power == 0 or not power.is_integer())) | ((v == 0) & (power <= 0))
    rung = "the log" if power == 0 else f"power {power:g}"
    remedy = "Add a constant to make every value positive, or drop such rows."
    refuse_any(outside, values, "values", f"outside the domain of {rung}. {remedy}")
    return v, power


def _in_range(values: Any, moved: Array, name: str = "values") -> Any:
    refuse_any(np.isinf(moved), values, name, "whose result is too large for float64. Rescale.")
    return shaped_like(values, moved)
