"""How a seeded question is drawn."""

import numpy as np
import pytest

from bookkit import Question, seeded

SEEDS = [str(seed) for seed in range(60)]


def drawn(function):
    question = seeded(function)
    return [*question.public, *map(question.private, SEEDS)]


def asking(answer, *mistakes, tag):
    pairs = [(value, "No.") for value in mistakes]
    return Question(f"Number {tag}?", answer=answer, mistakes=pairs, solution="So.")


@pytest.mark.parametrize(
    "degenerate",
    [
        lambda tag: None,
        lambda tag: asking(1 / 0, tag=tag),
        lambda tag: asking(np.log(0), tag=tag),
        lambda tag: asking(1, np.sqrt(-1), tag=tag),
        lambda tag: asking(1 / 3, 0.334, tag=tag),
        lambda tag: asking(1, 2, 2, tag=tag),
        lambda tag: asking(0.125, tag=tag),
        lambda tag: asking(0.004, tag=tag),
    ],
)
def test_a_degenerate_draw_is_drawn_again(degenerate):
    def question(rng):
        tag = rng.pick(range(1000))
        return degenerate(tag) if rng.random() < 0.7 else asking(7 + tag % 2, 9, tag=tag)

    assert {version["cases"][0][0] for version in drawn(question)} == {7, 8}


def test_a_private_version_is_repeatable_and_never_public():
    def question(rng):
        tag = rng.pick(range(8), page=5)
        return asking(tag, tag=tag)

    prompts = [version["prompt"] for version in drawn(question)]
    assert prompts == [version["prompt"] for version in drawn(question)]
    assert prompts[0] == "Number 5?"
    assert len(set(prompts[:6])) == 6
    assert len(set(prompts[6:]) - set(prompts[:6])) == len(set(prompts[6:])) == 2


def test_a_private_version_never_has_the_answer_that_the_page_prints():
    def question(rng):
        return asking(rng.pick([1, 2], page=1), tag=rng.random())

    assert {version["cases"][0][0] for version in drawn(question)[6:]} == {2}


def test_a_question_that_cannot_be_drawn_says_why():
    def hopeless(rng):
        return asking(1, 1, tag=rng.random())

    with pytest.raises(ValueError, match=r"hopeless failed .* the mistake 1 is too close to 1"):
        drawn(hopeless)


def test_text_has_no_trace_of_floating_point():
    prompt = f"From {-3} to {0.1 + 0.2}, not 1-2 or `x -1`?"
    content = Question(prompt, answer=1, solution="So.").content()
    assert content["prompt"] == "From −3 to 0.3, not 1-2 or `x -1`?"
