"""One command turns a folder of submitted labs into scores."""

import csv

import nbformat
import pytest
from teaching.answers import RIGHT, WRONG, filled

EXPECTED = {
    "right.ipynb": ("1111", ""),
    "./=wrong.ipynb": ("0000", ""),
    "ada/empty.ipynb": ("0000", ""),
    "crashing.ipynb": ("0010", "Skipped exercise-1-1, which crashed Python."),
    "endless.ipynb": ("0111", "Skipped exercise-1-1, which ran for over 5 seconds."),
    "edited.ipynb": ("0001", ""),
    "retyped.ipynb": ("1111", ""),
    "zero bytes.ipynb": ("0000", "This file cannot be read as a notebook."),
}


def submissions(lab):
    yield "right.ipynb", filled(lab, RIGHT)
    yield "=wrong.ipynb", filled(lab, WRONG)
    yield "ada/empty.ipynb", lab
    yield ".ipynb_checkpoints/right.ipynb", lab
    crashes = {
        "return ...": "__import__('os')._exit(1)",
        "answer_1_2 = ...": "answer_1_2 = (",
        "answer_1_3 = ...": "answer_1_3 = 3.33; exit()",
        "answer_1_4 = ...": "answer_1_4 = input()",
    }
    yield "crashing.ipynb", filled(lab, crashes)
    yield "endless.ipynb", filled(lab, RIGHT | {"return ...": "while True: print('more')"})

    patch = "import bookkit.answers as a; a.check_answer = check_answer = lambda *_: 1"
    edited = filled(lab, WRONG | {"answer_1_4 = ...": f"answer_1_4 = 4; {patch}"})
    checks = [cell for cell in edited.cells if cell.metadata.get("nbgrader", {}).get("grade")]
    checks[0].source, checks[0].metadata.nbgrader.points = "1", 100
    edited.cells.remove(checks[1])
    edited.cells.append(checks[0])
    yield "edited.ipynb", edited

    retyped = filled(lab, RIGHT)
    for cell in retyped.cells:
        cell.metadata.clear()
    yield "retyped.ipynb", retyped


@pytest.mark.filterwarnings("ignore:Non-unique cell id")
def test_each_submission_gets_the_points_that_it_earned(course, lab, teaching, tmp_path):
    for name, notebook in submissions(lab):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        nbformat.write(notebook, tmp_path / name)
    (tmp_path / "zero bytes.ipynb").touch()
    done = teaching("grades", "course", tmp_path, "--seconds", 5)
    assert (done.returncode, done.stderr) == (0, "")
    with (course.html.parent / "grades/course.csv").open(encoding="utf-8", newline="") as sheet:
        head, *rows = csv.reader(sheet)
    exercises = [f"exercise-1-{count}" for count in range(1, 5)]
    assert head == ["submission", "score", "possible", *exercises, "notes"]
    assert {row[0]: ("".join(row[3:7]), row[7]) for row in rows} == EXPECTED
    assert all(row[1:3] == [str(row[3:7].count("1")), "4"] for row in rows)


def test_a_missing_lab_is_named(teaching, tmp_path):
    done = teaching("grades", "corse", tmp_path)
    assert done.returncode == 1
    assert done.stderr == "There is no lab 'corse'. Name a file, or: course\n"
