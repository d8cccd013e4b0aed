"""Exercises that check themselves in a lab and in the chapter's notebook."""

import base64
import json
import re
import zlib
from fractions import Fraction
from zipfile import ZipFile

import nbformat
import numpy as np
import pytest
import yaml
from bs4 import BeautifulSoup
from formats.markup import RAW_MYST
from formats.reader import run
from markdown_it import MarkdownIt
from teaching.answers import RIGHT, WRONG, filled

from bookbuild.teaching.homework import write_homework
from bookkit import number
from bookkit.answers import check_answer, key_of

SITE = "https://ada.github.io/loss/"


@pytest.fixture
def notebook(course):
    return nbformat.read(course.html / "notebooks/course.ipynb", 4)


def shown(markdown):
    return BeautifulSoup(MarkdownIt().render(markdown), "html.parser")


def text_of(notebook):
    return "\n\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")


def replies(outputs):
    return [out.data["text/markdown"] for out in outputs if out.output_type == "execute_result"]


def test_a_lab_has_prompts_stubs_and_hints_but_no_solution(lab):
    nbformat.validate(lab)
    assert not RAW_MYST.search(text_of(lab))
    text = shown(text_of(lab)).get_text()
    for phrase in ("Lab 1. A course", "Then square.", "x, y, z = 1 3 2", "(b) x<y and y>z"):
        assert phrase in text
    assert "If x<y and y>z, the tips are 1, 2 and 7 dollars." in text
    whole = json.dumps(lab)
    keys = re.findall(r'check_answer\(\w+, \\"(.*?)\\"', whole)
    assert len(keys) == 4
    whole += "".join(zlib.decompress(base64.b64decode(key)).decode() for key in keys)
    assert "Secret" not in whole
    assert "np.mean" not in whole


def test_a_lab_says_what_is_wrong(lab, tmp_path):
    total, choice, tips, fixed = map(shown, replies(run(filled(lab, WRONG), tmp_path)))
    assert total.p.get_text() == "Not quite. That is the total."
    assert "mse(3, np.array([1.0, 2.0, 6.0]))" in total.pre.get_text()
    assert choice.p.get_text() == "Not quite. Not a<b or b>c, by Theorem 1.1."
    assert choice.a["href"] == f"{SITE}r/the-mean/"
    assert tips.p.get_text() == "Not quite. Divide by $n$."
    assert "try again" in fixed.get_text()


def test_the_notebook_checks_answers_and_brings_its_own_data(notebook, tmp_path):
    (tmp_path / "empty").mkdir()
    outputs = run(filled(notebook, RIGHT), tmp_path / "empty")
    assert [reply.startswith("**Right.**") for reply in replies(outputs)] == [True] * 4
    printed = [out.get("text") for out in outputs]
    assert "42 noted\n" in printed
    assert "worked 8.0\n" in printed


def test_the_notebook_folds_a_seeded_solution_and_shows_its_pictures(notebook):
    page = shown(text_of(notebook))
    folded = {box.summary.get_text(): box.get_text() for box in page("details")}
    assert "Secret working: by Theorem 1.1" in folded["Solution to Exercise 1.3"]
    assert [image["alt"] for image in page("img")] == ['A $5 dot | of "ink"', "A dot alone"]
    for image in page("img"):
        kind, data = image["src"].split(",")
        assert kind == "data:image/svg+xml;base64"
        assert b"<circle" in base64.b64decode(data)


def test_hidden_solutions_are_in_no_file_but_the_homework_key(course_book, tmp_path):
    book = course_book()
    settings = yaml.safe_load((book.root / "_config.yml").read_bytes())
    settings["sphinx"]["config"]["hide_solutions"] = True
    book.write("_config.yml", yaml.safe_dump(settings))
    built = book.build(env={"WHOLE_BOOK": ""})
    assert built.status == 0, built.log
    ZipFile(built.html / "quizzes/course.zip").extractall(built.html / "quizzes")
    files = [file for file in built.html.rglob("*") if file.is_file()]
    assert [f for f in files if re.search(rb"Secret|np.mean\(\(y", f.read_bytes())] == []
    (tmp_path / "empty").mkdir()
    outputs = run(nbformat.read(built.html / "notebooks/course.ipynb", 4), tmp_path / "empty")
    assert "worked 8.0\n" in [out.get("text") for out in outputs]
    key = write_homework(built.html.parent, ["course"], "kept quiet") / "key.html"
    assert "Secret working" in key.read_text(encoding="utf-8")


def test_text_stays_text_on_the_site(course):
    page = course.page("course")
    options = [option.get_text().strip() for option in page.select(".question-option")]
    assert options == ["(a) It costs $5 to $10", "(b) x<y and y>z"]
    assert "If x<y and y>z, the tips" in page.select_one(".question-prompt").get_text()
    assert "Not a<b or b>c" in "".join(page.select_one("book-question template").strings)


@pytest.mark.parametrize(
    ("answer", "reply"),
    [
        *((a, "Right.") for a in (6.09, 6.086, 213 / 35, Fraction(213, 35), np.float32(213 / 35))),
        *((a, "Not quite.") for a in (6.08, 6.085, 6.094, float("nan"))),
        *((a, "single number") for a in ("6.09", (6, 9), None, True, np.array([6.09, 6.09]), 1j)),
        (6.1, "more decimal places"),
        (..., "in place of"),
    ],
)
def test_a_number_is_marked_as_on_the_site(answer, reply):
    marked = check_answer(answer, key_of(number(213 / 35, why="Yes.").content))
    assert reply in marked.markdown
    assert repr(marked) == str(int(reply == "Right."))


def test_keys_in_downloaded_notebooks_are_still_read():
    a_third = (
        "eJyrVsrOzEtRslJQyivNTUotUtJRUEpOLE4tBgpFRxvoGaMBoHRkarGeUmwskJWSmZ5ZAlJpBOSU5OekFiXmJa"
        "cC+XmlOTm1AIrgGfI="
    )
    the_second = (
        "eJyrVsrOzEtRslJQSs7Iz0xOVdJRUMovKMnMzysGCkZXK5WkVpSApB1BMuUZlSC2X74eiJecX1SUmgySTUvMKU"
        "6t1VFAKHdCUh6ZWoymvqSoNLU2thYAJywlgA=="
    )
    assert [bool(check_answer(value, a_third)) for value in (0.33, 0.34)] == [True, False]
    assert [bool(check_answer(letter, the_second)) for letter in "abc"] == [False, True, False]
