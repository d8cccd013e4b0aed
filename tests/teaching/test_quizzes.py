"""The public quiz, and homework from a private seed."""

import re
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from teaching import qti


@pytest.fixture(scope="module")
def quiz(course):
    return qti.read(course.html / "quizzes/course.zip")


def test_a_quiz_is_valid_and_the_schema_can_tell(quiz, course, qti_schema):
    qti_schema.assertValid(quiz)
    spoiled = qti.read(course.html / "quizzes/course.zip")
    spoiled.find(".//vargte").attrib.clear()
    assert not qti_schema.validate(spoiled)


def test_a_choice_keeps_its_prompt_its_text_and_its_feedback(quiz):
    item = quiz.find(".//item[@title='Signs']")
    prompt = qti.html(item).get_text()
    assert "x, y, z = 1 3 2" in prompt
    assert "Compare them" not in prompt
    options = {qti.html(o).get_text(): o.get("ident") for o in item.iter("response_label")}
    assert qti.respond(item, options["It costs $5 to $10"]) == (
        0,
        "Not a<b or b>c, by Theorem 1.1.",
    )
    assert qti.respond(item, options["x<y and y>z"]) == (100, "Both hold, as 1<3 & $2 show.")


def test_a_number_has_math_a_tolerance_and_feedback(quiz):
    item = quiz.find(".//item[@title='Three tips']")
    prompt = qti.html(item)
    assert prompt.select_one("math mover mi").get_text() == "y"
    assert "bar" not in prompt.get_text()
    assert "Mean, to two decimal places, in dollars." in prompt.get_text()
    scores = {typed: qti.respond(item, typed)[0] for typed in (3.33, 3.333, 10 / 3, 3.32, 3.34, 10)}
    assert list(scores.values()) == [100, 100, 100, 0, 0, 0]
    assert "If you got 10 dollars: Divide by n." in qti.respond(item, 10)[1]
    assert "Secret working" in qti.respond(item, 10)[1]


def homework(teaching, course, *arguments):
    done = teaching("homework", *arguments)
    assert done.returncode == 0, done.stderr
    return course.html.parents[1] / Path(re.search(r"Hand out (\S+html)", done.stdout)[1]).parent


def text(file):
    return BeautifulSoup(file.read_text(encoding="utf-8"), "html.parser").body.get_text()


def test_homework_has_new_numbers_a_matching_key_and_a_quiz(
    course, teaching, qti_schema, visit, serve
):
    folder = homework(teaching, course, "course", "--seed", "kept quiet")
    assert not folder.is_relative_to(course.html)
    problems, key = text(folder / "problems.html"), text(folder / "key.html")
    tips = re.search(r"If x<y and y>z, the tips are ((\d+), (\d+) and (\d+))", problems)
    mean = sum(map(int, tips.groups()[1:])) / 3
    assert tips[0] in key
    assert float(re.search(r"Mean.*: ([\d.]+) dollars", key)[1]) == round(mean, 2)
    assert "Secret working: by Theorem 1.1" in key
    assert not re.search("Secret|Divide|kept quiet", (folder / "problems.html").read_text("utf-8"))
    public = [file.read_bytes() for file in course.html.rglob("*") if file.is_file()]
    assert not any(f"tips are {tips[1]} ".encode() in content for content in public)

    quiz = qti.read(folder / "quiz.zip")
    qti_schema.assertValid(quiz)
    (item,) = quiz.iter("item")
    assert qti.respond(item, round(mean, 2))[0] == 100

    tab = visit(serve(folder) + "key.html")
    fonts = (
        "document.fonts.ready.then((all) => [...all].filter((f) => f.status === 'loaded').length)"
    )
    assert tab.page.evaluate(fonts) >= 2
    assert (tab.errors, tab.outside) == ([], [])

    assert homework(teaching, course, "1", "--seed", "kept quiet") == folder
    assert homework(teaching, course, "course", "--seed", "another") != folder


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["course", "--seed", " "], "Give a seed"),
        (
            ["course", "7", "--seed", "x"],
            "No chapter '7' has seeded questions. There are: 1 course",
        ),
    ],
)
def test_homework_names_what_is_missing(teaching, arguments, reason):
    done = teaching("homework", *arguments)
    assert done.returncode == 1
    assert done.stderr.startswith(reason)
