"""Coding exercises and sketches as nodes. In print, and without scripts, they read as they are."""

from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util import logging

from bookbuild.outputs.elements import Page, html, only
from bookbuild.outputs.questions import exercises_around
from bookbuild.outputs.stills import Stills
from bookbuild.strict import place
from bookkit import markup

logger = logging.getLogger(__name__)


def _python(code: str) -> nodes.literal_block:
    return nodes.literal_block(code, code, language="python")


def coding(content: dict[str, Any], page: Page) -> list[nodes.Element]:
    """Return the stub, and the hints in turn. The stub's node keeps the content as ``coding``."""
    stub = nodes.container("", _python(content["stub"]), classes=["coding"], coding=content)
    hints = [
        nodes.admonition(
            "",
            nodes.title("", f"Hint {count}"),
            *page.blocks(hint),
            classes=["dropdown", "hint", "coding-hint"],
        )
        for count, hint in enumerate(content["hints"], 1)
    ]
    return [stub, *hints]


def sketch(content: dict[str, Any], _page: Page) -> list[nodes.Element]:
    """Return what ``draw`` drew. It is a cell's output, and so has no number or caption."""
    picture = markup.panels(content["stills"], content["alt"])
    shown = html(f'<div class="book-figure sketch">{picture}</div>', assets=("figures.css",))
    stills = Stills(pictures=content["stills"], alt=content["alt"], setting=None)
    return [only("html", shown), only("latex", stills)]


def stubs(doctree: nodes.Element) -> list[nodes.container]:
    """Return the stub of each coding exercise."""
    return [node for node in doctree.findall(nodes.container) if "coding" in node]


def exercise_around(node: nodes.Element) -> str:
    """Return the label of the exercise that holds a node, or "" if none does."""
    return next((exercise["label"] for exercise in exercises_around(node)), "")


def add_solutions(_app: Sphinx, doctree: nodes.document) -> None:
    """Begin each coding exercise's solution with its code."""
    solutions = {
        n["target_label"]: n for n in doctree.findall(nodes.Element) if "target_label" in n
    }
    for stub in stubs(doctree):
        solution = solutions.pop(exercise_around(stub), None)
        if solution is not None:
            code = _python(stub["coding"]["definition"])
            solution.insert(isinstance(solution[0], nodes.title), code)
        else:
            logger.warning(
                "coding() must stand alone in an exercise that has a solution", location=place(stub)
            )
