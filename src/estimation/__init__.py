"""Constant, linear and logistic models, fitted by minimizing the loss of your choice."""

from estimation import datasets
from estimation._tables import drop_missing
from estimation.association import Bulge, bulge, correlation, standard_units
from estimation.average_losses import average_loss, loss_surface
from estimation.constant import ConstantFit, fit_constant
from estimation.descent import Descent, gradient_descent
from estimation.linear import LinearFit, fit_linear, leverage
from estimation.logistic import fit_logistic
from estimation.loss import Loss
from estimation.losses import Absolute, Biweight, Expectile, Huber, LogLoss, Quantile, Squared
from estimation.resampling import Bootstrap, bootstrap
from estimation.transforms import back_transform, ladder, ladder_inverse, smearing_factor
from estimation.validation import Comparison, Validation, cross_validate, leave_one_out

__all__ = [
    "Absolute",
    "Biweight",
    "Bootstrap",
    "Bulge",
    "Comparison",
    "ConstantFit",
    "Descent",
    "Expectile",
    "Huber",
    "LinearFit",
    "LogLoss",
    "Loss",
    "Quantile",
    "Squared",
    "Validation",
    "average_loss",
    "back_transform",
    "bootstrap",
    "bulge",
    "correlation",
    "cross_validate",
    "datasets",
    "drop_missing",
    "fit_constant",
    "fit_linear",
    "fit_logistic",
    "gradient_descent",
    "ladder",
    "ladder_inverse",
    "leave_one_out",
    "leverage",
    "loss_surface",
    "smearing_factor",
    "standard_units",
]
