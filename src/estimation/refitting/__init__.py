"""A model tied to its data, so that it can be fitted again to any selection of the rows."""

from typing import Any

from estimation._tables import check_column, check_data, index_of
from estimation.losses import LossFunction, Squared
from estimation.refitting.constant import ConstantModel
from estimation.refitting.linear import LeastSquaresModel, LinearModel
from estimation.refitting.model import Model

__all__ = ["Model", "model_of"]


def model_of(X: Any, y: Any, loss: LossFunction, intercept: bool = True) -> Model:
    """Return the linear model in X, or the constant model if X is None."""
    if X is not None:
        kind = LeastSquaresModel if isinstance(loss, Squared) else LinearModel
        return kind(check_data(X, y, intercept=intercept), loss, intercept)
    if not intercept:
        raise ValueError("With no X and no intercept there is nothing to fit. Give one of them.")
    return ConstantModel(check_column(y), index_of(y), loss)
