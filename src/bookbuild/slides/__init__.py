"""Write each chapter's deck as `slides/<chapter>.html`, one file that needs no other."""

import re
from collections.abc import Iterable
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Any, cast
from urllib.parse import quote, urljoin

from docutils import nodes
from jinja2 import Environment, FileSystemLoader
from markupsafe import Markup
from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.util.typing import ExtensionMetadata
from sphinx.writers.html5 import HTML5Translator

from bookbuild import outline
from bookbuild.citations.tex import as_text
from bookbuild.slides import inlined
from bookbuild.slides.deck import Deck
from bookkit import markup
from bookkit.assets import asset

TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).parent / "templates"), autoescape=True
)
# A deck may be far from its site, and a stray click should not end a lecture.
LINKS = re.compile(r'<a class="(?:headerlink|figure-file)".*?</a>|</?a\b[^>]*>')


def _html(writer: HTML5Translator, children: Iterable[nodes.Node]) -> Markup:
    """Return nodes as the chapter's page has them, but without links."""
    writer.body = []
    for child in children:
        child.parent = child.parent or nodes.container("", child)  # The writer looks at it.
        child.walkabout(writer)
    return Markup(LINKS.sub("", "".join(writer.body)))


def _picture(figure: nodes.figure) -> Markup:
    """Return a slider whole, and the still panels of any other figure."""
    return Markup(figure["slider"] or markup.panels(figure["stills"], figure["alt"]))


def _write_deck(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    number = outline.chapter_number(app.env, page)
    if doctree is None or not number:
        return
    builder = cast(StandaloneHTMLBuilder, app.builder)
    writer = cast(HTML5Translator, builder.create_translator(doctree, builder))
    chapter, name = next(doctree.findall(nodes.section)), f"{PurePosixPath(page).name}.html"
    slides = TEMPLATES.get_template("slides.html").render(
        slides=Deck(app.env, page).slides(chapter),
        html=partial(_html, writer),
        picture=_picture,
        number=number,
        title=chapter[0].children,
        config=app.config,
        address=urljoin(app.config.html_baseurl, builder.get_target_uri(page)),
        file=quote(name),
    )
    deck = TEMPLATES.get_template("deck.html").render(
        title=as_text(chapter[0]),
        slides=slides,
        math_styles=inlined.math_styles(slides),
        library=inlined.library,
        asset=asset,
    )
    (app.outdir / "slides").mkdir(exist_ok=True)
    (app.outdir / "slides" / name).write_text(deck, encoding="utf-8")
    context["book_slides_url"] = context["pathto"](f"slides/{quote(name)}", resource=True)


def setup(app: Sphinx) -> ExtensionMetadata:
    """Write the decks, and give templates `book_slides_url`."""
    app.connect("html-page-context", _write_deck, priority=400)
    return {"parallel_read_safe": True}
