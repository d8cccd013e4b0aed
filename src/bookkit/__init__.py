"""What the chapters show: figures, sliders, surfaces, tables, numbers, source and questions."""

from bookkit.figures import Frame, figure, panel, slider, surface
from bookkit.live.exercises import between, coding
from bookkit.live.files import chosen_csv
from bookkit.live.sketch import draw
from bookkit.questions import choice, number, right, wrong
from bookkit.seeded_questions import Question, listed, seeded, term
from bookkit.text import num, source, table

__all__ = [
    "Frame",
    "Question",
    "between",
    "choice",
    "chosen_csv",
    "coding",
    "draw",
    "figure",
    "listed",
    "num",
    "number",
    "panel",
    "right",
    "seeded",
    "slider",
    "source",
    "surface",
    "table",
    "term",
    "wrong",
]
