"""Exact fits of constant and linear models under squared, absolute, Huber and quantile loss."""

from estimation import datasets
from estimation.averages import average_loss
from estimation.constant import ConstantFit, fit_constant
from estimation.linear import LinearFit, fit_linear, leverage
from estimation.losses import Absolute, Huber, Loss, Quantile, Squared

__all__ = [
    "Absolute",
    "ConstantFit",
    "Huber",
    "LinearFit",
    "Loss",
    "Quantile",
    "Squared",
    "average_loss",
    "datasets",
    "fit_constant",
    "fit_linear",
    "leverage",
]
