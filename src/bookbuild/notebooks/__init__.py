"""Write each chapter as `notebooks/<chapter>.ipynb`, and give its page the links to run it."""

from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import quote, urldefrag, urljoin, urlsplit

import nbformat
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.errors import ExtensionError
from sphinx.util.typing import ExtensionMetadata

from bookbuild import outline
from bookbuild.citations.results import catalog
from bookbuild.notebooks.blocks import Writer
from bookbuild.notebooks.cells import cells
from bookbuild.notebooks.inline import Linker, escape

OPENING = """\
From *{book}*, {edition}. [Read this chapter on the site](<{page}>).
The text is licensed under [CC BY 4.0](https://creativecommons.org/licenses/by/4.0/), and the code \
under the [MIT License](<{repository}/blob/{ref}/LICENSE>).

To run it, install the book's package once, with Python 3.11 or later and git. Binder has it \
already. After that the notebook needs no other file and no network.

```sh
pip install "models-loss-estimation[notebooks] @ git+{repository}@{ref}"
```

Run all cells to make the figures move. Collapsed cells hold setup, plotting and solutions; \
click one to open it."""


def _chapters(env: BuildEnvironment) -> dict[str, str]:
    """Map each chapter that has code to its notebook's path from the site's root."""
    paths: dict[str, str] = {}
    for page in (page for part in outline.parts(env) if part.numbered for page in part.pages):
        if "kernelspec" in env.metadata[page]:
            path = f"notebooks/{PurePosixPath(page).name}.ipynb"
            if path in paths.values():
                raise ExtensionError(f"Two chapters would both become {path}. Rename {page}.")
            paths[page] = path
    return paths


def _address(app: Sphinx, page: str) -> str:
    return urljoin(app.config.html_baseurl, app.builder.get_target_uri(page))


def _linker(app: Sphinx, page: str) -> Linker:
    """Return what makes the page's references absolute, and those to results permanent."""
    permanent = {
        (_address(app, result.page), name): f"{app.config.html_baseurl}r/{name}/"
        for name, result in catalog(app.env).results.items()
    }

    def link(node: nodes.reference) -> str:
        target = node["refuri"] if "refuri" in node else f"#{node['refid']}"
        address = urljoin(_address(app, page), target)
        return permanent.get(urldefrag(address), address)

    return link


def _notebook(app: Sphinx, doctree: nodes.document, page: str) -> nbformat.NotebookNode:
    env, config = app.env, app.config
    title, *blocks = Writer(env, page, _linker(app, page)).blocks(doctree.children)
    opening = OPENING.format(
        book=escape(config.html_title),
        edition=escape(str(config.book_edition)),
        page=_address(app, page),
        repository=config.book_repository,
        ref=quote(config.book_ref),
    )
    executed = Path(env.mystnb_config.output_folder, f"{page}.ipynb")  # type: ignore[attr-defined]
    made = cells(f"{title}\n\n{opening}", blocks, nbformat.read(executed, 4).cells)
    notebook: nbformat.NotebookNode = nbformat.from_dict(
        {
            "nbformat": 4,
            "nbformat_minor": 5,
            "metadata": {
                "kernelspec": env.metadata[page]["kernelspec"],
                "language_info": {"name": "python"},
            },
            "cells": [{"id": f"cell-{count}", **cell} for count, cell in enumerate(made, 1)],
        }
    )
    return notebook


def _write_notebook(app: Sphinx, doctree: nodes.document, page: str) -> None:
    if app.builder.format == "html" and (path := _chapters(app.env).get(page)):
        (app.outdir / path).parent.mkdir(exist_ok=True)
        nbformat.write(_notebook(app, doctree, page), app.outdir / path)


def _add_links(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: object
) -> None:
    context["book_notebook_url"] = context["book_binder_url"] = None
    if path := _chapters(app.env).get(page):
        repository = urlsplit(app.config.book_repository).path
        context["book_notebook_url"] = context["pathto"](quote(path), resource=True)
        context["book_binder_url"] = (
            f"https://mybinder.org/v2/gh{repository}/{quote(app.config.book_ref, safe='')}"
            f"?urlpath={quote(f'lab/tree/{path}', safe='')}"
        )


def setup(app: Sphinx) -> ExtensionMetadata:
    """Write the notebooks, and give templates `book_notebook_url` and `book_binder_url`."""
    app.setup_extension("bookbuild.outputs.questions")
    app.connect("html-page-context", _add_links, priority=400)
    app.connect("doctree-resolved", _write_notebook, priority=900)
    return {"parallel_read_safe": True}
