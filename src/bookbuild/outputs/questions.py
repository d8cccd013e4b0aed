"""Questions as nodes: a form on the site, and plain text in print."""

import json
import re
import zlib
from collections.abc import Callable, Iterator
from html import escape
from pathlib import Path
from string import ascii_lowercase
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.transforms import SphinxTransform
from sphinx.util.osutil import relative_uri
from sphinx.util.typing import ExtensionMetadata
from sphinx.writers.html5 import HTML5Translator
from sphinx_exercise.nodes import (
    exercise_end_node,
    exercise_enumerable_node,
    exercise_node,
    solution_node,
)

from bookbuild.outputs.elements import Page, html, only
from bookkit.marking import Precision, units

EXERCISES = (exercise_enumerable_node, exercise_node)
ROLE = re.compile(r"\{[\w:-]+\}`[^`]+`")
CHECK = '<button type="submit">Check</button>'
ANOTHER = ' <button type="button" name="another">Another version</button>'


class Versions(nodes.General, nodes.Element):
    """A question's other versions, which go into the file ``name`` and are fetched on demand."""


class References(nodes.Invisible, nodes.Element):
    """Each role in a question's text, for Sphinx to resolve on behalf of notebooks and homework."""


def choice(content: dict[str, Any], page: Page) -> list[nodes.Element]:
    """Return lettered choices, of which the reader picks one."""
    fields = html("<fieldset><legend>Choose one answer.</legend>", end=f"</fieldset>{CHECK}")
    replies = []
    for letter, option in zip(ascii_lowercase, content["options"], strict=False):
        start = (
            f'<label class="question-option"><input type="radio" name="answer" value="{letter}">'
            f'<span class="question-letter">({letter})</span> '
        )
        text = page.phrase(option["text"])
        text["choice"] = _verdict(option["correct"])
        fields += html(start, text, end="</label>")
        replies.append(_reply(letter, option["correct"], page.phrase(option["why"])))
    return _question(content, page, _form(fields, replies))


def number(content: dict[str, Any], page: Page) -> list[nodes.Element]:
    """Return a field for a number. A seeded one brings its prompt, solution and other versions."""
    if "prompt" not in content:
        return _question(content, page, _entry(content, page))
    env = page.cells.renderer.document.settings.env
    versions = Versions(name=f"{env.docname}/{page.serial('question')}")
    for other in content["others"]:
        parts = [_part("prompt", other, page), _entry(other, page)]
        if not env.config.book_hides_solutions:
            parts.append(_part("solution", other, page))
        versions += html("<template>", *parts, end="</template>")
    question = _question(content, page, _entry(content, page), versions)
    return [_part("prompt", content, page), *question, *_solution(content, page)]


def _solution(content: dict[str, Any], page: Page) -> list[nodes.Element]:
    """Return the solution to the exercise that is open. It is moved to just after the exercise."""
    marks = page.cells.renderer.document.findall(nodes.Element)
    *_, last = None, *(m for m in marks if isinstance(m, (*EXERCISES, exercise_end_node)))
    if not (last and getattr(last, "gated", False)):
        warning = "a seeded question must stand between exercise-start and exercise-end"
        page.cells.logger.warning(warning, line=page.line)
        return []
    (solution,) = page.blocks(f"~~~{{solution}} {last['label']}\n:class: dropdown\n~~~")
    assert isinstance(solution, solution_node)
    solution[-1] += _part("solution", content, page)
    return [solution]


def _part(name: str, content: dict[str, Any], page: Page) -> nodes.Element:
    return nodes.container("", *page.blocks(content[name]), classes=[f"question-{name}"])


def _entry(content: dict[str, Any], page: Page) -> nodes.Element:
    precision = Precision(content["digits"], content["tolerance"])
    (answer, _), *_ = content["cases"]
    reading = {
        "unit": content["unit"],
        "units": units(content["unit"], answer),
        "short": precision.too_short(answer),
    }
    fields = html(
        f'<div class="question-entry"><label><span>{escape(content["label"])}</span> '
        '<input type="text" name="answer" maxlength="60" autocapitalize="off" spellcheck="false" '
        f'data-reading="{escape(json.dumps(reading))}"> {escape(content["unit"])}</label>'
        f"{CHECK}{ANOTHER if 'prompt' in content else ''}</div>"
    )
    replies = [
        _reply(json.dumps(precision.ranges(value)), index == 0, page.phrase(why))
        for index, (value, why) in enumerate(content["cases"])
    ]
    return _form(fields, replies)


def _verdict(correct: bool) -> str:
    return "right" if correct else "wrong"


def _reply(answer: str, correct: bool, why: nodes.Element) -> nodes.Element:
    """Return an explanation, which is inert until the script shows a copy of it."""
    why["explains"] = _verdict(correct)
    start = f'<template data-answer="{answer}" data-verdict="{why["explains"]}">'
    return html(start, why, end="</template>")


def _form(fields: nodes.Element, replies: list[nodes.Element]) -> nodes.Element:
    return html('<form autocomplete="off">', fields, *replies, end="</form>")


def _question(content: dict[str, Any], page: Page, *inside: nodes.Element) -> list[nodes.Element]:
    element = html(
        "<book-question>",
        *inside,
        end='<p class="question-reply" role="status"></p></book-question>',
        assets=("questions.css", "questions.js"),
    )
    element["question"] = content
    element += References(
        "", *(nodes.inline("", "", page.phrase(role), role=role) for role in roles(content))
    )
    plain = [nodes.paragraph("", "", page.phrase(line)) for line in content["plain"].split("\n\n")]
    return [only("html", element), only("not html", *plain)]


def exercises_around(node: nodes.Element) -> Iterator[nodes.Element]:
    """Yield the exercises that hold a node, from the inside out."""
    while node := node.parent:
        if isinstance(node, EXERCISES):
            yield node


def rewritten(content: dict[str, Any], change: Callable[[str], str]) -> dict[str, Any]:
    """Return a question with each piece of its Markdown changed."""
    new = {key: change(content[key]) for key in ("prompt", "solution", "plain") if key in content}
    if content["kind"] == "number":
        return content | new | {"cases": [(value, change(why)) for value, why in content["cases"]]}
    options = [o | {key: change(o[key]) for key in ("text", "why")} for o in content["options"]]
    return content | new | {"options": options}


def roles(content: dict[str, Any]) -> list[str]:
    """Return the roles that any version of a question uses."""
    found: set[str] = set()

    def note(text: str) -> str:
        found.update(ROLE.findall(text))
        return text

    for version in (content, *content.get("others", ())):
        rewritten(version, note)
    return sorted(found)


class MoveSolutions(SphinxTransform):
    """Put a solution that a cell made after its exercise, once the exercise is whole."""

    default_priority = 11

    def apply(self, **kwargs: Any) -> None:
        for solution in list(self.document.findall(solution_node)):
            if exercise := next(exercises_around(solution), None):
                solution.parent.remove(solution)
                exercise.parent.insert(exercise.parent.index(exercise) + 1, solution)


def _write_versions(writer: HTML5Translator, node: Versions) -> None:
    page, writer.body = writer.body, []
    for child in node.children:
        child.walkabout(writer)
    text, writer.body = "".join(writer.body).encode(), page
    # Not .html, which search engines and the site's own search would take for a page.
    path = f"_versions/{node['name']}.txt"
    Path(writer.builder.outdir, path).parent.mkdir(parents=True, exist_ok=True)
    Path(writer.builder.outdir, path).write_bytes(text)
    here = writer.builder.get_target_uri(writer.builder.current_docname)
    address = f"{relative_uri(here, path)}?v={zlib.crc32(text):08x}"
    writer.body.append(f'<span hidden data-versions="{escape(address)}"></span>')
    raise nodes.SkipNode


def _skip(_writer: HTML5Translator, _node: References) -> None:
    raise nodes.SkipNode


def setup(app: Sphinx) -> ExtensionMetadata:
    """Register what seeded questions need."""
    app.add_node(Versions, html=(_write_versions, None))
    app.add_node(References, html=(_skip, None))
    app.add_transform(MoveSolutions)
    return {"parallel_read_safe": True}
