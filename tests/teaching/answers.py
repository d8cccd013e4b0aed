"""Fill in a notebook or a lab of the course as a student would."""

import copy

RIGHT = {
    "return ...": "return ((y - theta) ** 2).mean()",
    "answer_1_2 = ...": 'answer_1_2 = "B"',
    "answer_1_3 = ...": "answer_1_3 = 10 / 3",
    "answer_1_4 = ...": "answer_1_4 = 4",
}
WRONG = {
    "return ...": "return ((y - theta) ** 2).sum()",
    "answer_1_2 = ...": 'answer_1_2 = "a"',
    "answer_1_3 = ...": "answer_1_3 = 10",
    "answer_1_4 = ...": "answer_1_4 = 4.004",
}


def filled(notebook, answers):
    notebook = copy.deepcopy(notebook)
    for blank, answer in answers.items():
        (cell,) = [c for c in notebook.cells if c.cell_type == "code" and blank in c.source]
        cell.source = cell.source.replace(blank, answer)
    return notebook
