"""A resolved chapter, as the notebooks, the labs and the quizzes all read it."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from urllib.parse import urldefrag, urljoin

import nbformat
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.errors import ExtensionError

from bookbuild import outline
from bookbuild.address import permanent
from bookbuild.citations.results import catalog
from bookbuild.notebooks.blocks import Writer
from bookbuild.notebooks.cells import Cell
from bookbuild.notebooks.files import embed_pictures
from bookbuild.notebooks.inline import Linker
from bookbuild.notebooks.tasks import holders
from bookbuild.outputs.questions import EXERCISES


@dataclass(frozen=True)
class Chapter:
    """``name`` is that of its files, and ``executed`` has its cells as the build ran them."""

    name: str
    address: str
    doctree: nodes.document
    writer: Writer
    executed: list[Cell]

    def exercises(self) -> Iterator[nodes.Element]:
        """Yield the exercises that check themselves."""
        for node in self.doctree.findall(nodes.Element):
            if isinstance(node, EXERCISES) and holders(node):
                yield node


def names(env: BuildEnvironment) -> dict[str, str]:
    """Map each numbered page that has code to the name of its files."""
    found: dict[str, str] = {}
    for page in (page for part in outline.parts(env) if part.numbered for page in part.pages):
        if "kernelspec" in env.metadata[page]:
            name = PurePosixPath(page).name
            if name in found.values():
                raise ExtensionError(f"Two chapters would both become {name}.ipynb. Rename {page}.")
            found[page] = name
    return found


def read_chapter(app: Sphinx, doctree: nodes.document, page: str) -> Chapter | None:
    """Return the page as a chapter, if it is one and the site is being built."""
    if app.builder.format != "html" or not (name := names(app.env).get(page)):
        return None
    embed_pictures(doctree, Path(app.srcdir))
    file = Path(app.env.mystnb_config.output_folder, f"{page}.ipynb")  # type: ignore[attr-defined]
    writer = Writer(app.env, page, _linker(app, page))
    executed = nbformat.reader.reads(file.read_text(encoding="utf-8")).cells
    return Chapter(name, _address(app, page), doctree, writer, executed)


def _address(app: Sphinx, page: str) -> str:
    return urljoin(app.config.html_baseurl, app.builder.get_target_uri(page))


def _linker(app: Sphinx, page: str) -> Linker:
    """Return what makes the page's references absolute, and those to results permanent."""
    lasting: dict[tuple[str, str], str] = {
        (_address(app, result.page), name): app.config.html_baseurl + permanent("result", name)
        for name, result in catalog(app.env).results.items()
    }

    def link(node: nodes.reference) -> str:
        target = node["refuri"] if "refuri" in node else f"#{node['refid']}"
        address = urljoin(_address(app, page), target)
        return lasting.get(urldefrag(address), address)

    return link
