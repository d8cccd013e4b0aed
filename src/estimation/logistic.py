"""Logistic regression: a linear model of the log-odds, fitted under log loss.

With z = θ₀ + θ₁x₁ + … + θₖxₖ, the model's probability is p = 1 / (1 + exp(−z)). That step, the
loss and its gradient p − y are the methods of ``LogLoss``. The rest is the linear model's.
"""

from typing import Any

from estimation.linear import LinearFit, fit_linear
from estimation.losses import LogLoss


def fit_logistic(
    X: Any,
    y: Any,
    intercept: bool = True,
    *,
    weights: Any = None,
    ridge: float = 0,
    groups: Any = None,
) -> LinearFit:
    r"""Fit the probability of an outcome, by minimizing the average log loss.

    .. math:: p = \frac{1}{1 + \exp(-\theta_0 - \theta_1 x_1 - \dots - \theta_k x_k)}

    The loss is convex in θ (``logistic-loss-convex``), and is least where the residuals y − p
    balance against every column (``logistic-balance``). The fit's ``theta`` is in log-odds, and
    ``fitted`` and ``predict`` give probabilities. There is no penalty unless you ask for one.
    To validate or resample the model, pass ``LogLoss()`` to ``cross_validate`` or ``bootstrap``.

    Parameters
    ----------
    X, intercept, weights, ridge, groups
        As for :func:`fit_linear`.
    y
        The outcomes: 0 and 1, False and True, or two words. Of two words, the later in
        alphabetical order counts as 1, or the later in a Categorical's own order, and the fit
        prints it. A share of successes between 0 and 1 serves too, with the trials as its weight.

    Raises
    ------
    ValueError
        If some columns separate the outcomes, even in only part of the data, for then there is
        no minimum (``separation``). The message names them.

    Examples
    --------
    >>> fit = fit_logistic({"today": ["dry"] * 4 + ["wet"] * 4}, [0, 0, 0, 1, 0, 1, 1, 1])
    >>> fit.predict({"today": ["dry", "wet"]}).round(6)
    array([0.25, 0.75])
    """
    return fit_linear(X, y, LogLoss(), intercept, weights=weights, ridge=ridge, groups=groups)
