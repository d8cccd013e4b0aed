"""What the site's pages gain: a Cite control under each result, meta tags, an edition's banner."""

from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.writers.html5 import HTML5Translator

from bookbuild.address import error_report, permanent
from bookbuild.outline import chapter_number, numbers

from .citation import cite
from .markup import render
from .results import Result, catalog, result_nodes, statement_of
from .tex import as_latex, as_text

STYLED = ("cite-field", "citation-example", "permanent-name", "edition-banner")


class cite_control(nodes.General, nodes.Element):
    """The foot of a result. Its HTML is an attribute, which keeps it out of the search index."""


def visit_control(translator: HTML5Translator, node: cite_control) -> None:
    """Write the control."""
    translator.body.append(node["html"])
    raise nodes.SkipNode


def add_controls(app: Sphinx, doctree: nodes.document, page: str) -> None:
    """Put a control at the end of each result, now that its references are resolved."""
    if app.builder.format != "html":
        return
    results = catalog(app.env).results
    for node in list(result_nodes(doctree)):
        if result := results.get(node["label"]):
            uses = [results[name] for name in result.uses if name in results]
            node += cite_control(html=_control(app, result, statement_of(node), uses))


def _control(app: Sphinx, result: Result, statement: nodes.Element, uses: list[Result]) -> str:
    config, known, citation = app.config, catalog(app.env), cite(app.env, result)
    edition, way = config.book_edition, app.builder.get_relative_uri
    title = f" ({result.latex_title})" if result.title else ""
    body = as_latex(statement, numbers(app.env, result.page, "displaymath"))
    test = f"tests/results/test_{result.name.replace('-', '_')}.py"
    return render(
        "control",
        citation=citation,
        latex=f"\\noindent\\textbf{{{citation.heading}}}{title}.\n{body}",
        uses=[(known.heading(u), f"{way(result.page, u.page)}#{u.name}") for u in uses],
        # A commit, unlike a branch or a tag, cannot come to mean another text.
        test=result.kind == "theorem"
        and f"{config.book_repository}/blob/{edition.commit or config.book_ref}/{test}",
        report=error_report(config, f"{citation.heading} ({result.name})", citation.link),
        current=edition.release and _site_root(app, result.page) + permanent("result", result.name),
    )


def decorate_page(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    """Add Scholar's meta tags, a release's banner, and the styles and script that they need."""
    if doctree is None:
        return
    work, edition = app.config.book_work, app.config.book_edition
    is_chapter = bool(chapter_number(app.env, page))
    if is_chapter or page == app.config.root_doc:
        context["metatags"] += render(
            "scholar",
            work=work,
            # Not the commit's date, which would make the book new with every correction.
            day=str(edition.day) if edition.release else work.published,
            chapter=is_chapter and as_text(app.env.titles[page]),
            address=context["pageurl"],
        )
    if edition.release:
        root = _site_root(app, page)
        banner = render("banner", edition=edition, root=root, page=f"{page}.html")
        context["body"] = banner + context["body"]
    if doctree.next_node(cite_control) is not None:
        app.add_js_file("cite.js", loading_method="defer")
    if any(name in context["body"] for name in STYLED):
        app.add_css_file("cite.css")


def _site_root(app: Sphinx, page: str) -> str:
    """The root of the current text, from a page: relative, so that it survives a change of host."""
    return "../" * page.count("/") + str(app.config.book_edition.way_up)
