"""Write each chapter's notebook and lab, and give its page the links to them."""

from collections.abc import Iterable
from typing import Any
from urllib.parse import quote

import nbformat
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from bookbuild.notebooks.arrangement import chapter_cells
from bookbuild.notebooks.cells import Cell, code_cell
from bookbuild.notebooks.chapter import Chapter, names, read_chapter
from bookbuild.notebooks.files import unpacking_code
from bookbuild.notebooks.labs import lab_cells
from bookbuild.notebooks.launchers import launchers, read_hub
from bookbuild.notebooks.opening import opening

CHAPTER_ADVICE = """\
Run all cells to make the figures move. To answer an exercise, fill in its `...` and run its cell. \
Collapsed cells hold setup, plotting and solutions; click one to open it."""
LAB_ADVICE = """\
Run the cell below first. Then fill in each `...`, run its cell, and run the collapsed cell under \
it to check your answer. Each check is worth one point, and you can try as often as you like."""


def _write(app: Sphinx, doctree: nodes.document, page: str) -> None:
    if not (chapter := read_chapter(app, doctree, page)):
        return
    writer, executed = chapter.writer, chapter.executed
    title, *blocks = writer.blocks(doctree.children)
    cells = chapter_cells(blocks, executed)
    sources = [cell["source"] for cell in executed if cell["cell_type"] == "code"]
    unpacking = unpacking_code(app.env, page, sources)
    data = [code_cell(unpacking, collapsed=True)] if unpacking else []
    _save(app, chapter, "notebooks", str(title), CHAPTER_ADVICE, [*data, *cells])
    if cells := list(lab_cells(writer.blocks(chapter.exercises()), executed)):
        _save(app, chapter, "labs", f"# Lab{str(title)[1:]}", LAB_ADVICE, [*data, *cells])


def _save(
    app: Sphinx, chapter: Chapter, folder: str, title: str, advice: str, cells: Iterable[Cell]
) -> None:
    path = f"{folder}/{chapter.name}.ipynb"
    made = [*opening(app.config, title, chapter.address, path, advice), *cells]
    notebook = {
        "nbformat": 4,
        "nbformat_minor": 5,
        "metadata": {
            "kernelspec": app.env.metadata[chapter.writer.page]["kernelspec"],
            "language_info": {"name": "python"},
        },
        "cells": [{"id": f"cell-{count}", **cell} for count, cell in enumerate(made, 1)],
    }
    (app.outdir / folder).mkdir(exist_ok=True)
    nbformat.write(nbformat.from_dict(notebook), app.outdir / path)


def _add_links(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: object
) -> None:
    if name := names(app.env).get(page):
        for launcher, address in launchers(app.config, f"notebooks/{name}.ipynb").items():
            context[f"book_{launcher}_url"] = address
        for kind in ("notebook", "lab"):
            if (app.outdir / (path := f"{kind}s/{name}.ipynb")).exists():
                context[f"book_{kind}_url"] = context["pathto"](quote(path), resource=True)


def setup(app: Sphinx) -> ExtensionMetadata:
    """Write the files, and give templates `book_<launcher, notebook or lab>_url`."""
    app.setup_extension("bookbuild.outputs.questions")
    app.setup_extension("bookbuild.teaching")
    app.add_config_value("book_hub", "", "html", str)
    app.connect("config-inited", read_hub, priority=100)
    app.connect("html-page-context", _add_links, priority=400)
    app.connect("doctree-resolved", _write, priority=900)
    return {"parallel_read_safe": True}
