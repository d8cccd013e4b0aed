"""Puts what `bookkit` shows into the site and the PDF."""

from collections.abc import Callable, Sequence
from typing import Any, ClassVar

from docutils import nodes
from myst_nb.core.render import MimeData, MimeRenderPlugin, NbElementRenderer
from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from bookbuild.outputs import files, parts, questions
from bookbuild.outputs.elements import Html, Page, close_html, open_html
from bookbuild.outputs.stills import Stills, print_stills
from bookkit.output import MIME_TYPE

BUILDERS: dict[str, Callable[[dict[str, Any], Page], list[nodes.Element]]] = {
    "figure": parts.figure,
    "slider": parts.figure,
    "surface": parts.figure,
    "table": parts.table,
    "source": parts.source,
    "choice": questions.choice,
    "number": questions.number,
}


class OutputRenderer(MimeRenderPlugin):
    """The MyST-NB plugin that builds nodes from an output's content."""

    mime_priority_overrides: ClassVar[Sequence[tuple[str, str, int | None]]] = [("*", MIME_TYPE, 1)]

    @staticmethod
    def handle_mime(
        renderer: NbElementRenderer, data: MimeData, inline: bool
    ) -> list[nodes.Element] | None:
        if data.mime_type == MIME_TYPE and not inline:
            content: Any = data.content
            return BUILDERS[content["kind"]](content, Page(renderer, data.line or 0))
        return [] if data.output_metadata.get("bookkit") and not inline else None


def setup(app: Sphinx) -> ExtensionMetadata:
    """Register the nodes, and the files that pages need."""
    app.add_node(Html, html=(open_html, close_html))
    app.add_node(Stills, latex=(print_stills, None))
    app.connect("builder-inited", files.write_assets)
    app.connect("html-page-context", files.link_assets)
    return {"parallel_read_safe": True}
