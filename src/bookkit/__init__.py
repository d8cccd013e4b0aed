"""What the chapters show: figures, sliders, surfaces, tables, numbers, source and questions."""

from bookkit.figures import Frame, figure, panel, slider, surface
from bookkit.questions import choice, number, right, wrong
from bookkit.text import num, source, table

__all__ = [
    "Frame",
    "choice",
    "figure",
    "num",
    "number",
    "panel",
    "right",
    "slider",
    "source",
    "surface",
    "table",
    "wrong",
]
