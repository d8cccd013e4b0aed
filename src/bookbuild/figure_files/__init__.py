"""Write each figure as `figures/<chapter>/<chapter>-<n>.svg`, and link to it from its caption."""

from html import escape
from pathlib import Path, PurePosixPath
from urllib.parse import quote, urljoin

from docutils import nodes
from jinja2 import Environment, FileSystemLoader
from sphinx.application import Sphinx
from sphinx.util.osutil import relative_uri
from sphinx.util.typing import ExtensionMetadata

from bookbuild import outline
from bookbuild.citations.tex import as_text
from bookbuild.figure_files.picture import picture
from bookbuild.outputs.elements import html

TEMPLATES = Environment(loader=FileSystemLoader(Path(__file__).parent), autoescape=True)


def _write_files(app: Sphinx, doctree: nodes.document, page: str) -> None:
    figures = [node for node in doctree.findall(nodes.figure) if "stills" in node]
    if app.builder.format != "html" or not figures:
        return
    chapter, address = PurePosixPath(page).name, app.builder.get_target_uri(page)
    folder = app.outdir / "figures" / chapter
    folder.mkdir(parents=True, exist_ok=True)
    listed = []
    for node in figures:
        anchor, caption = node["ids"][0], next(node.findall(nodes.caption))
        name = f"Figure {outline.number(app.env, page, 'figure', node)}".strip()
        title = f"{name}. {as_text(caption)}"
        credit = [
            f"{name} of {app.config.html_title}, by {app.config.author}. CC BY 4.0.",
            urljoin(app.config.html_baseurl, f"{address}#{anchor}"),
        ]
        file = f"{chapter}-{anchor.removeprefix('figure-')}.svg"
        svg = picture(node["stills"], title, node["alt"], node["setting"], credit)
        (folder / file).write_text(svg, encoding="utf-8")
        listed.append((quote(file), title, node["alt"]))

        link = escape(relative_uri(address, quote(f"figures/{chapter}/{file}")))
        caption += html(
            f' <a class="figure-file" href="{link}" aria-label="Enlarge or save {name}">'
            "Enlarge or save</a>"
        )
    index = TEMPLATES.get_template("index.html").render(
        title=as_text(app.env.titles[page]), chapter=f"../../{address}", figures=listed
    )
    (folder / "index.html").write_text(index, encoding="utf-8")


def setup(app: Sphinx) -> ExtensionMetadata:
    """Write the files once the figures have their numbers."""
    app.connect("doctree-resolved", _write_files, priority=920)
    return {"parallel_read_safe": True}
