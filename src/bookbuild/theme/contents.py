"""The book's parts and pages, for the sidebar and the previous and next links."""

from dataclasses import dataclass
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from bookbuild.address import error_report
from bookbuild.outline import chapter_number, parts


@dataclass(frozen=True)
class Page:
    """A page as the contents list it. The number is empty unless the page is a chapter."""

    name: str
    number: str
    title: str


def describe(env: BuildEnvironment, name: str) -> Page:
    """Look up a page's number and title."""
    return Page(name, chapter_number(env, name), env.titles[name].astext())


def add_to_page(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    """Give the templates the parts of the book, and this page with its two neighbors."""
    env = app.env
    context["book_parts"] = [
        (part.caption, [describe(env, name) for name in part.pages]) for part in parts(env)
    ]
    context["book_repository"] = app.config.book_repository
    title = env.titles[page].astext() if page in env.titles else context.get("title", page)
    context["book_report_url"] = error_report(app.config, title, context["pageurl"])
    if page in env.titles:
        _, before, after = env.collect_relations().get(page, (None, None, None))
        context["book_page"] = describe(env, page)
        context["book_previous"] = before and describe(env, before)
        context["book_next"] = after and describe(env, after)
