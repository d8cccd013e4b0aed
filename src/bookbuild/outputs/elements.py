"""What the parts of a page are built from."""

from dataclasses import dataclass

from docutils import nodes
from myst_nb.core.render import NbElementRenderer
from sphinx import addnodes
from sphinx.writers.html5 import HTML5Translator

from bookkit.markdown import guarded


class Html(nodes.General, nodes.Element):
    """HTML around other nodes. Search does not index it, as it would a raw node.

    Its attributes are ``start`` and ``end``, and in ``assets`` the files that it needs.
    """


def html(
    start: str, *children: nodes.Node, end: str = "", assets: tuple[str, ...] = ()
) -> nodes.Element:
    """Return children between two pieces of HTML."""
    return Html("", *children, start=start, end=end, assets=assets)


def open_html(translator: HTML5Translator, node: Html) -> None:
    translator.body.append(node["start"])


def close_html(translator: HTML5Translator, node: Html) -> None:
    translator.body.append(node["end"])


def only(condition: str, *children: nodes.Node) -> nodes.Element:
    """Return nodes for some formats alone, as the ``only`` directive does."""
    return addnodes.only("", *children, expr=condition)


@dataclass(frozen=True)
class Page:
    """The page that is being read, at the line of one cell."""

    cells: NbElementRenderer
    line: int

    def blocks(self, markdown: str, inline: bool = False) -> list[nodes.Node]:
        """Parse Markdown as the page's own text is parsed, but with no HTML."""
        holder = nodes.Element()
        with self.cells.renderer.current_node_context(holder):
            self.cells.renderer.nested_render_text(guarded(markdown), self.line, inline=inline)
        return holder.children

    def phrase(self, markdown: str) -> nodes.inline:
        """Parse Markdown that has no paragraphs or lists."""
        return nodes.inline("", "", *self.blocks(markdown, inline=True))

    def serial(self, name: str) -> str:
        """Return ``name-1`` the first time on this page, then ``name-2``, and so on."""
        counts = self.cells.renderer.document.attributes.setdefault("bookkit_counts", {})
        counts[name] = counts.get(name, 0) + 1
        return f"{name}-{counts[name]}"
