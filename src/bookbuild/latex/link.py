"""Put the PDF on the site, but only if it was made from exactly the text being built."""

import hashlib
import shutil
from typing import Any

from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from bookbuild.execution.cache import fingerprint
from bookbuild.pdf import FOLDER, NAME, STAMP

# What decides the PDF, besides the code and data that decide the cells' outputs.
TEXT = ("book/**/*.md", "book/*.bib", "_*.yml", "CITATION.cff")
LAYOUT = ("src/bookbuild/**/*.py", "src/bookbuild/**/*.sty")


def _sources(app: Sphinx) -> str:
    """Return a digest of everything that the PDF depends on."""
    about = [fingerprint(app.srcdir), app.config.html_baseurl, app.config.book_edition]
    digest = hashlib.sha256(repr(about).encode())
    for file in sorted(file for pattern in TEXT + LAYOUT for file in app.srcdir.glob(pattern)):
        digest.update(file.name.encode() + file.read_bytes())
    return digest.hexdigest()


def _stamp_or_copy(app: Sphinx) -> None:
    made = app.outdir.parent / FOLDER
    if app.builder.format == "latex":
        (app.outdir / STAMP).write_text(_sources(app), encoding="utf-8")
    elif (made / NAME).exists() and (made / STAMP).read_text(encoding="utf-8") == _sources(app):
        shutil.copyfile(made / NAME, app.outdir / NAME)


def _add_link(app: Sphinx, page: str, template: str, context: dict[str, Any], _: object) -> None:
    has_pdf = (app.outdir / NAME).exists()
    context["book_pdf_url"] = context["pathto"](NAME, resource=True) if has_pdf else None


def setup(app: Sphinx) -> ExtensionMetadata:
    """Give templates `book_pdf_url`. Each build starts from an empty site, so none is left over."""
    app.connect("builder-inited", _stamp_or_copy)
    app.connect("html-page-context", _add_link, priority=400)
    return {"parallel_read_safe": True}
