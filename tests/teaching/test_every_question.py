"""The seeded questions, labs and quizzes of the built book."""

import re
from pathlib import PurePosixPath

import nbformat
import pytest
from bs4 import BeautifulSoup
from formats.markup import RAW_MYST
from support.toc import CHAPTERS
from teaching import qti

from bookbuild.teaching import bank
from bookbuild.teaching.markup import typesetter
from bookkit.marking import Precision

SEEDS = 100
TYPESET = 3
# A value that is missing, and a sign that follows a sign.
BLEMISH = re.compile(r"\b(?:nan|inf)\b|np\.float|[-−+] [-−]\d")
NUMBER = re.compile(r"\d+(?:,\d{3})*(?:\.\d+)?")


@pytest.fixture(scope="module")
def chapters(site):
    return {chapter.name: chapter for chapter in bank.load(site.parent)[1]}


@pytest.fixture(scope="module")
def html():
    with typesetter() as render:
        yield render


@pytest.fixture(params=[PurePosixPath(page).name for page in CHAPTERS])
def questions(request, chapters):
    return chapters[request.param]


def faults_of(content):
    texts = [content["prompt"], content["solution"], *(why for _, why in content["cases"])]
    yield from (f"it says {found!r}" for text in texts for found in BLEMISH.findall(text))
    ranges = Precision(content["digits"]).ranges(abs(content["cases"][0][0]))
    said = [
        float(n.replace(",", "")) for n in NUMBER.findall(content["solution"].replace("{,}", ","))
    ]
    if not any(abs(value - center) <= width for value in said for center, width in ranges):
        yield "its solution does not give the answer, correctly rounded"


def test_three_seeded_questions_are_sound_from_many_seeds(questions, html):
    seeded, faults = list(questions.seeded()), {}
    for problem, question in seeded:
        drawn = [problem.version(question, str(seed)).content for seed in range(SEEDS)]
        assert question.public[0]["cases"][0][0] == pytest.approx(problem.content["cases"][0][0])
        for content in (*question.public, *drawn):
            for fault in faults_of(content):
                faults[problem.name] = f"{fault}: {content['prompt']} {content['solution']}"
        if (count := len({content["prompt"] for content in drawn})) < 30:
            faults[problem.name] = f"it has only {count} versions"
        for content in drawn[:TYPESET]:
            assert "bad-tex" not in html(f"{content['prompt']}\n\n{content['solution']}")
    assert not faults, "\n".join(f"Exercise {name}: {fault}" for name, fault in faults.items())
    assert len(seeded) >= 3


def test_the_quiz_is_valid_and_marks_each_answer_and_mistake(site, questions, qti_schema):
    quiz = qti.read(site / f"quizzes/{questions.name}.zip")
    qti_schema.assertValid(quiz)
    for item, problem in zip(quiz.iter("item"), questions.problems, strict=True):
        text = " ".join(qti.html(material).get_text() for material in item.iter("material"))
        assert not RAW_MYST.findall(text)
        assert not re.findall(r"\\[a-z]+", text)
        if problem.content["kind"] == "number":
            responses = [value for value, _ in problem.content["cases"]]
            expected = [100] + [0] * (len(responses) - 1)
        else:
            responses = [label.get("ident") for label in item.iter("response_label")]
            expected = [100 * option["correct"] for option in problem.content["options"]]
        assert [qti.respond(item, response)[0] for response in responses] == expected


def test_the_lab_has_every_exercise_that_checks_itself(site, questions):
    lab = nbformat.read(site / f"labs/{questions.name}.ipynb", 4)
    graded = [cell for cell in lab.cells if cell.metadata.get("nbgrader", {}).get("grade")]
    page = BeautifulSoup((site / f"book/{questions.name}.html").read_bytes(), "html.parser")
    assert len(graded) == len(page.select(".exercise book-question, .exercise .coding"))
    text = "\n".join(cell.source for cell in lab.cells if cell.cell_type == "markdown")
    assert not RAW_MYST.findall(text)
    assert "Solution to" not in text
