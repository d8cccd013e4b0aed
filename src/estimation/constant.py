"""The constant model, ŷ = θ."""

from dataclasses import dataclass
from typing import Any

from estimation.arithmetic import midpoint
from estimation.averages import mean_loss
from estimation.fits import Fit
from estimation.inputs import check_column, index_of, labelled
from estimation.losses import LossFunction, Squared


@dataclass(frozen=True, eq=False, repr=False)
class ConstantFit(Fit):
    theta: float
    minimizers: tuple[float, float]

    def _title(self) -> str:
        return self._heading("Constant model")

    def _rows(self) -> list[tuple[str, float | str]]:
        return [("theta", self.theta), *super()._rows()]


def fit_constant(y: Any, loss: LossFunction = Squared()) -> ConstantFit:
    data = check_column(y)
    minimizers = loss.minimizers(data)
    theta = midpoint(*minimizers)
    residuals = labelled(data - theta, index_of(y))
    return ConstantFit(loss, residuals, mean_loss(loss, data, theta), theta, minimizers)
