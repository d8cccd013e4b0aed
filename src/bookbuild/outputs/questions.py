"""Questions as nodes: a form on the site, and plain text in print."""

from html import escape
from string import ascii_lowercase
from typing import Any

from docutils import nodes

from bookbuild.outputs.elements import Page, html, only

CHECK = '<button type="submit">Check</button>'


def choice(content: dict[str, Any], page: Page) -> list[nodes.Element]:
    """Return lettered choices, of which the reader picks one."""
    fields = html("<fieldset><legend>Choose one answer.</legend>", end=f"</fieldset>{CHECK}")
    replies = []
    for letter, option in zip(ascii_lowercase, content["options"], strict=False):
        start = (
            f'<label class="question-option"><input type="radio" name="answer" value="{letter}">'
            f'<span class="question-letter">({letter})</span> '
        )
        fields += html(start, page.phrase(option["text"]), end="</label>")
        replies.append(_reply(letter, option["correct"], page.phrase(option["why"])))
    return _question(content, page, fields, replies)


def number(content: dict[str, Any], page: Page) -> list[nodes.Element]:
    """Return a field for a number. The first of the cases is the answer."""
    fields = html(
        f'<div class="question-entry"><label><span>{escape(content["label"])}</span> '
        '<input type="text" name="answer" maxlength="40" autocapitalize="off" spellcheck="false" '
        f'data-tolerance="{content["tolerance"]!r}"></label>{CHECK}</div>'
    )
    replies = [
        _reply(repr(value), index == 0, page.phrase(why))
        for index, (value, why) in enumerate(content["cases"])
    ]
    return _question(content, page, fields, replies)


def _reply(answer: str, correct: bool, why: nodes.Element) -> nodes.Element:
    """Return an explanation, which is inert until the script shows a copy of it."""
    verdict = "right" if correct else "wrong"
    start = f'<template data-answer="{answer}" data-verdict="{verdict}">'
    return html(start, why, end="</template>")


def _question(
    content: dict[str, Any], page: Page, fields: nodes.Element, replies: list[nodes.Element]
) -> list[nodes.Element]:
    form = html(
        '<book-question><form autocomplete="off">',
        fields,
        *replies,
        end='<p class="question-reply" role="status"></p></form></book-question>',
        assets=("questions.css", "questions.js"),
    )
    plain = [nodes.paragraph("", "", page.phrase(line)) for line in content["plain"].split("\n\n")]
    return [only("html", form), only("not html", *plain)]
