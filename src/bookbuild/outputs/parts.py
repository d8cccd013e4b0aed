"""Figures, tables and source code as nodes."""

from typing import Any

from docutils import nodes

from bookbuild.outputs.elements import Page, html, only
from bookbuild.outputs.stills import Stills


def figure(content: dict[str, Any], page: Page) -> list[nodes.Element]:
    """Return a numbered figure: live on the site, and still in the PDF."""
    kind = content["kind"]
    scripts = () if kind == "figure" else (f"{kind}.js",)
    live = only("html", html(content["html"], assets=("figures.css", *scripts)))
    if "prompt" in content:
        live += nodes.paragraph("", "", page.phrase(content["prompt"]), classes=["figure-prompt"])
    stills = Stills(pictures=content["stills"], alt=content["alt"], setting=content.get("setting"))
    caption = nodes.caption("", "", *page.phrase(content["caption"]).children)
    node = nodes.figure("", live, only("latex", stills), caption, classes=["book-figure"])
    node["ids"] = [page.serial("figure")]
    page.cells.renderer.document.set_id(node)
    return [node]


def table(content: dict[str, Any], page: Page) -> list[nodes.Element]:
    """Return a table like the page's own, whose index heads its rows."""
    (node,) = page.blocks(content["markdown"])
    assert isinstance(node, nodes.table)
    node["classes"].append("book-table")
    for column in list(node.findall(nodes.colspec))[: content["stubs"]]:
        column["stub"] = True
    return [node]


def source(content: dict[str, Any], _page: Page) -> list[nodes.Element]:
    """Return highlighted Python."""
    code = content["code"]
    return [nodes.literal_block(code, code, language="python", classes=["book-source"])]
