"""Figures, tables and source code as nodes."""

from typing import Any

from docutils import nodes

from bookbuild.outputs.elements import Page, html, only
from bookbuild.outputs.stills import Stills
from bookkit.assets import SCRIPTS


def figure(content: dict[str, Any], page: Page) -> list[nodes.Element]:
    """Return a numbered figure: live on the site, with its ``stills`` for the other formats."""
    scripts = SCRIPTS[content["kind"]]
    live = only("html", html(content["html"], assets=("figures.css", *scripts)))
    if "prompt" in content:
        live += nodes.paragraph("", "", page.phrase(content["prompt"]), classes=["figure-prompt"])
    still = {name: content.get(name, "") for name in ("stills", "alt", "setting")}
    stills = Stills(pictures=still["stills"], alt=still["alt"], setting=still["setting"])
    caption = nodes.caption("", "", *page.phrase(content["caption"]).children)
    node = nodes.figure("", live, only("latex", stills), caption, classes=["book-figure"], **still)
    node["slider"] = content["html"] if content["kind"] == "slider" else ""
    node["ids"] = [page.serial("figure")]
    page.cells.renderer.document.set_id(node)
    return [node]


def table(content: dict[str, Any], page: Page) -> list[nodes.Element]:
    """Return a table like the page's own, whose index heads its rows."""
    (node,) = page.blocks(content["markdown"])
    assert isinstance(node, nodes.table)
    node["classes"].append("book-table")
    next(node.findall(nodes.tbody), node)["support_smartquotes"] = False  # or "--" would be a dash
    for column in list(node.findall(nodes.colspec))[: content["stubs"]]:
        column["stub"] = True
    return [node]


def source(content: dict[str, Any], _page: Page) -> list[nodes.Element]:
    """Return highlighted Python."""
    code = content["code"]
    return [nodes.literal_block(code, code, language="python", classes=["book-source"])]
