"""Writes the book as LaTeX, with the site's numbers and the commands of `book.sty`."""

import re
from collections.abc import Iterable

from docutils import nodes
from sphinx.writers.latex import LaTeXTranslator

from bookbuild import outline
from bookbuild.address import permanent
from bookbuild.citations.results import catalog
from bookbuild.citations.tex import as_text
from bookbuild.latex.answers import Answers
from bookbuild.latex.tables import column_spec

# A letter with combining accents, or a character outside Latin and its punctuation.
RARE = re.compile(r"(?P<accented>\w[\u0300-\u036f]+)|[^\x00-\u017f\u2010-\u2027]")
LINES_KEPT_TOGETHER = 14  # of a table, or of code and what it prints


def _need_room(lines: int) -> str:
    """Return LaTeX that starts a new page unless this many lines fit on the current one."""
    return f"\n\n\\Needspace*{{{lines}\\baselineskip}}"


def _lines(node: nodes.Node | None) -> int:
    """Return how many lines should stay together, from this paragraph or block of code on."""
    if not isinstance(node, nodes.literal_block | nodes.doctest_block):
        return 2
    is_input = "cell_input" in node.parent["classes"]
    blocks = node.parent.parent.findall(nodes.literal_block) if is_input else [node]
    return min(sum(len(block.astext().splitlines()) + 2 for block in blocks), LINES_KEPT_TOGETHER)


def _is_hint(node: nodes.Element) -> bool:
    return outline.is_aside(node) and "hint" in (node.tagname, *node["classes"])


class BookTranslator(LaTeXTranslator):
    """Sphinx's translator, but for the book's structure, asides, displays, figures and tables."""

    @property
    def page(self) -> str:
        """The name of the page being written."""
        return self.curfilestack[-1]

    def written(self, children: Iterable[nodes.Node]) -> str:
        """Return the LaTeX of these nodes, and add nothing to the document."""
        self.pushbody([])
        for child in children:
            child.walkabout(self)
        return "".join(self.popbody())

    def number(self, kind: str, node: nodes.Element) -> str:
        """Return the number that the node has on the site."""
        return outline.number(self.builder.env, self.page, kind, node)

    def encode(self, text: str) -> str:
        def protect(match: re.Match[str]) -> str:
            if match["accented"]:
                return rf"\bookaccent{{{match[0]}}}"
            return rf"\bookglyph{{{ord(match[0]):X}}}{{{match[0]}}}"

        return RARE.sub(protect, super().encode(text))

    def visit_document(self, node: nodes.Element) -> None:
        super().visit_document(node)
        self.elements["contentsname"] = ""  # or the first part's caption would head the contents
        # The front page's title is the book's, so in print that page is the preface.
        self.body.append("\n\\bookunnumbered\\chapter{Preface}\n")
        self.body.append(self.hypertarget_to(next(node.findall(nodes.section))))
        self.sectionlevel += 1
        self.hints, self.solutions = Answers("Hints"), Answers("Solutions")
        self.solved = {each.get("target_label") for each in node.findall(nodes.Element)}

    def depart_document(self, node: nodes.Element) -> None:
        self.body += [str(self.hints), str(self.solutions)]
        super().depart_document(node)

    def visit_start_of_file(self, node: nodes.Element) -> None:
        env = self.builder.env
        for part in outline.parts(env):
            if node["docname"] in part.pages[:1]:
                command = "bookpart" if part.numbered else "bookback"
                self.body.append(f"\n\\{command}{{{self.encode(part.caption)}}}\n")
            if node["docname"] in part.pages:
                self.sectionlevel = self.top_sectionlevel - 1
                if number := outline.chapter_number(env, node["docname"]):
                    self.body.append(f"\\clearpage\\setcounter{{chapter}}{{{int(number) - 1}}}\n")
        super().visit_start_of_file(node)

    def dispatch_visit(self, node: nodes.Node) -> None:
        # sphinx-proof and sphinx-exercise attach visitors that would override any method here.
        if outline.is_aside(node):
            if not node.get("put_away"):
                self._write_aside(node)
            raise nodes.SkipNode
        super().dispatch_visit(node)

    def _write_aside(self, node: nodes.Element) -> None:
        aside = outline.aside(self.builder.env, self.page, node)
        heading = self.encode(aside.heading) + self._anchor(
            node.get("countertype", aside.kind), node
        )
        if aside.kind == "solution":
            texts = (text for part in aside.body for text in part.findall(nodes.TextElement))
            body, room = self._body(aside), _need_room(3 + _lines(next(texts, None)))
            self.solutions.add(self._chapter(), node["target_label"], heading, body, room)
            return
        kind, arguments = aside.kind, [heading, self.written(aside.title)]
        if kind == "exercise":
            arguments += [node["label"], self._put_hints_away(node, aside)]
        elif kind == "result":
            arguments.append(self._permanent_name(aside.name))
        elif {"outcomes", "summary"} & set(node["classes"]):
            kind = "overview"
        body = self._body(aside)
        if kind == "proof":
            body = body.replace("Proof.", r"\emph{Proof.}", 1) + r"\bookqed"
        self.body.append(
            f"\n\n\\begin{{book{kind}}}{{{'}{'.join(arguments)}}}\n{body}\n\\end{{book{kind}}}\n"
        )

    def _body(self, aside: outline.Aside) -> str:
        # Inside an aside a section is only a wrapper, and must not count as a level.
        level = self.sectionlevel
        body = self.written(aside.body).strip()
        self.sectionlevel = level
        return body

    def _put_hints_away(self, node: nodes.Element, exercise: outline.Aside) -> str:
        """Move an exercise's hints to the back, and return its links to them and its solution."""
        label, links, texts = node["label"], [], []
        hints = [hint for hint in node.findall(nodes.Element) if _is_hint(hint)]
        for count, hint in enumerate(hints, 1):
            text = self._body(outline.aside(self.builder.env, self.page, hint))
            texts.append(rf"\bookhint{{{count}}}{text}" if len(hints) > 1 else text)
            hint["put_away"] = True
        if hints:
            word = "Hints" if len(hints) > 1 else "Hint"
            heading = f"{word} for {self.encode(exercise.heading)}"
            self.hints.add(self._chapter(), label, heading, "\n\n".join(texts), _need_room(5))
            links.append(self.hints.link(label, word))
        if label in self.solved:
            links.append(self.solutions.link(label, "Solution"))
        return r"\quad".join(links)

    def _chapter(self) -> str:
        env = self.builder.env
        number = outline.chapter_number(env, self.page)
        return f"{number and number + '. '}{self.written(env.titles[self.page].children)}"

    def _permanent_name(self, name: str) -> str:
        if name not in catalog(self.builder.env).results:  # a remark, say, or an example
            return ""
        address = self.encode_uri(self.config.html_baseurl + permanent("result", name))
        return rf"\sphinxhref{{{address}}}{{{self.encode(name)}}}"

    def _anchor(self, kind: str, node: nodes.Element) -> str:
        """Return the node's labels, to which LaTeX's own references then give the site's number."""
        if not node["ids"]:
            return ""
        return rf"\bookanchor{{{self.number(kind, node)}}}{self.hypertarget_to(node)}"

    def visit_math(self, node: nodes.Element) -> None:
        # A heading is also a bookmark, which can hold only plain text.
        tex = rf"\({node.astext()}\)"
        plain = self.in_title and self.escape(as_text(node))
        self.body.append(rf"\texorpdfstring{{{tex}}}{{{plain}}}" if plain else tex)
        raise nodes.SkipNode

    def visit_math_block(self, node: nodes.Element) -> None:
        lines = "\n".join(line for line in node.astext().splitlines() if line.strip())
        room, tag = r"\linewidth", ""
        if number := self.number("displaymath", node):
            room += "-4em"
            tag = rf"\tag{{{number}}}\label{{equation:{node['docname']}:{node['label']}}}"
        self.body.append(
            f"\\begin{{equation*}}\n\\bookfit{{{room}}}{{{lines}\n}}{tag}\n\\end{{equation*}}"
        )
        raise nodes.SkipNode

    def visit_rubric(self, node: nodes.rubric) -> None:
        self.body.append(_need_room(4 + _lines(node.next_node(descend=False, siblings=True))))
        super().visit_rubric(node)

    def visit_literal_block(self, node: nodes.Element) -> None:
        style = r"\bookoutput" if "output" in node["classes"] else ""
        self.body.append(f"{_need_room(_lines(node))}\\begingroup{style}\n")
        try:
            super().visit_literal_block(node)
        finally:
            self.body.append("\\endgroup\n")

    visit_doctest_block = visit_literal_block

    def visit_figure(self, node: nodes.Element) -> None:
        self.body.append(f"\n\\begin{{bookfigure}}{{{self.number('figure', node)}}}\n")
        self.context.append("\n\\end{bookfigure}\n")

    def visit_table(self, node: nodes.Element) -> None:
        rows = [list(row.findall(nodes.entry)) for row in node.findall(nodes.row)]
        head, body = "\\toprule\n", ""
        for row in rows:
            cells = [self.written(entry.children).strip() for entry in row]
            if isinstance(row[0].parent.parent, nodes.thead):
                head += " & ".join(rf"\bfseries {cell}" for cell in cells) + "\\\\\n\\midrule\n"
            else:
                body += " & ".join(cells) + "\\\\\n"
        for title in node.findall(nodes.title):
            number, caption = self.number("table", node), self.written(title.children)
            self.body.append(f"\n\\booktablecaption{{{number}}}{{{caption}}}")
        kind = "booklongtable" if len(rows) > LINES_KEPT_TOGETHER else "booktable"
        self.body.append(
            f"\n\n{self._anchor('table', node)}"
            f"\\{kind}{{{column_spec(rows)}}}{{{head}}}{{{body}}}\n"
        )
        raise nodes.SkipNode

    def visit_citation(self, node: nodes.Element) -> None:
        entry = self.written(part for child in node.children[1:] for part in child.children)
        target = f"cite.{node['docname']}:{node['ids'][0]}"
        self.body.append(f"\n\\bookreference{{{target}}}{{{entry}}}\n")
        raise nodes.SkipNode
