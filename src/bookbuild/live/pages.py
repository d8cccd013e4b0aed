"""Marks what the reader can run and answer in a page, and gives the scripts their data."""

import json
from collections import Counter
from html import escape
from pathlib import Path
from typing import Any

import nbformat
from docutils import nodes
from sphinx.application import Sphinx

from bookbuild.live import bundles, runtime
from bookbuild.live.cells import live_cells
from bookbuild.live.dependencies import Chapter
from bookbuild.live.exercises import exercise_around, stubs
from bookbuild.outputs.elements import Html, html
from bookkit import markup

Runnable = tuple[nodes.Element, dict[str, Any]]


class Pages:
    """What one build has found in its pages."""

    def __init__(self) -> None:
        self.exercises: dict[str, list[str]] = {}
        self.with_code: set[str] = set()

    def mark(self, app: Sphinx, doctree: nodes.document, page: str) -> None:
        """Name each piece of work, and attach to each runnable block what running it takes."""
        if app.builder.format != "html" or "kernelspec" not in app.env.metadata[page]:
            return
        if names := _name_work(doctree):
            self.exercises[page] = names
        exercises: list[Runnable] = [
            (stub, {"work": stub["work"], "checker": stub["coding"]["checker"]})
            for stub in stubs(doctree)
            if "work" in stub
        ]
        for node, data in [*_cells(app, doctree, page), *exercises]:
            self.with_code.add(page)
            if app.config.book_edition.release:
                node += html(_way_to_current_text(app, page, node))
            else:
                node["classes"].append("live")
                node += html(markup.data(data), assets=("figures.css",))

    def link(self, app: Sphinx, page: str, _template: str, _context: Any, _doctree: Any) -> None:
        """Link the scripts and styles that a page needs."""
        app.add_js_file("work.js", loading_method="defer", priority=600)
        if page in self.with_code:
            app.add_css_file("live.css")
            if not app.config.book_edition.release:
                app.add_js_file("live.js", loading_method="defer", priority=600)

    def finish(self, app: Sphinx, error: Exception | None) -> None:
        """Write the list of exercises, and Python itself if a page can run it."""
        if error or app.builder.format != "html":
            return
        static = Path(app.outdir, "_static")
        (static / "exercises.json").write_text(json.dumps(self.exercises), encoding="utf-8")
        if self.with_code and not app.config.book_edition.release:
            bundles.write_editor(static)
            runtime.write(static / "python")


def _name_work(doctree: nodes.document) -> list[str]:
    """Name each question and coding exercise by its label, which a new edition keeps."""
    names, counts = [], Counter[str]()
    for node in doctree.findall(nodes.Element):
        if ("coding" in node or "question" in node) and (label := exercise_around(node)):
            counts[label] += 1
            node["work"] = label if counts[label] == 1 else f"{label}/{counts[label]}"
            names.append(node["work"])
            if isinstance(node, Html):
                node["start"] = node["start"].replace(">", f' data-work="{escape(names[-1])}">', 1)
    return names


def _cells(app: Sphinx, doctree: nodes.document, page: str) -> list[Runnable]:
    executed = Path(app.env.mystnb_config.output_folder, f"{page}.ipynb")  # type: ignore[attr-defined]
    shown = {
        node["cell_index"]: node
        for node in doctree.findall(nodes.container)
        if node.get("nb_element") == "cell_code"
    }
    cells, chapter = nbformat.read(executed, 4).cells, Chapter()
    secret = set()
    if app.config.book_hides_solutions:
        # A solution's cells have left the tree, and an exercise's own cell holds its answer.
        secret = {
            index
            for index, cell in enumerate(cells)
            if "remove-cell" not in cell.metadata.get("tags", ())
            and (index not in shown or stubs(shown[index]))
        }
    return [
        (
            shown[cell.index],
            {
                "page": page,
                "earlier": cell.earlier,
                "needs": cell.needs,
                "statements": {
                    number: chapter.statements[number].code
                    for number in sorted({*cell.earlier}.union(*cell.needs.values()))
                },
                "file": cell.reads_a_file,
            },
        )
        for cell in live_cells(cells, chapter, secret)
        if cell.index in shown
    ]


def _way_to_current_text(app: Sphinx, page: str, node: nodes.Element) -> str:
    here = app.builder.get_target_uri(page)
    address = "../" * here.count("/") + app.config.book_edition.way_up + here
    link = escape(f"{address}#{exercise_around(node) or _section_around(node)}")
    return (
        '<p class="live-elsewhere">To edit and run this code, open '
        f'<a href="{link}">the current text</a>.</p>'
    )


def _section_around(node: nodes.Element) -> str:
    # The content of a box is a section too, but has no name.
    while node.parent and not (isinstance(node, nodes.section) and node["names"]):
        node = node.parent
    return next(iter(node["ids"]), "")
