"""What every chapter has."""

import pytest
from support.toc import CHAPTERS


@pytest.fixture(params=[name.removeprefix("book/") for name in CHAPTERS])
def page(request, chapter):
    return chapter(request.param).page


def test_every_exercise_has_a_folded_solution(page):
    for exercise in page.select(".exercise"):
        solution = page.find("details", id=f"{exercise['id']}-solution")
        assert solution, exercise["id"]
        assert not solution.has_attr("open")


def test_a_chapter_has_six_exercises_and_three_that_check_themselves(page):
    assert len(page.select(".exercise")) >= 6
    assert len(page.select(".exercise book-question")) >= 3


def test_a_chapter_opens_with_its_outcomes_and_ends_with_a_summary(page):
    (outcomes,), (summary,) = page.select(".outcomes"), page.select(".admonition.summary")
    assert outcomes.find_previous("h2") not in page.select("h2")
    assert not summary.find_next_siblings()
    assert summary.find_parent("section") is page.select("section")[-1]
