"""What an instructor sets and grades: quizzes, homework and labs. See docs/teaching.md."""

from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from bookbuild.notebooks.chapter import read_chapter
from bookbuild.teaching import bank
from bookbuild.teaching.markup import typesetter
from bookbuild.teaching.qti import quiz


class Collector:
    """Gathers the questions as the pages are written."""

    def __init__(self) -> None:
        self.chapters: list[bank.ChapterQuestions] = []

    def collect(self, app: Sphinx, doctree: nodes.document, page: str) -> None:
        """Keep a chapter's questions."""
        if chapter := read_chapter(app, doctree, page):
            self.chapters.append(bank.questions_of(chapter))

    def write(self, app: Sphinx, error: Exception | None) -> None:
        """Write each chapter's quiz into the site, and beside it what homework is drawn from."""
        if error or app.builder.format != "html":
            return
        config = app.config
        credit = f"{config.html_title}, {config.book_edition}"
        bank.save(Path(app.outdir).parent, credit, self.chapters)
        with typesetter(mathml=True) as html:
            for chapter in self.chapters:
                if chapter.problems:
                    file = app.outdir / "quizzes" / f"{chapter.name}.zip"
                    file.parent.mkdir(exist_ok=True)
                    title = f"Chapter {chapter.number}: {chapter.title}"
                    file.write_bytes(quiz(title, credit, chapter.problems, html))


def setup(app: Sphinx) -> ExtensionMetadata:
    """Write the public quizzes."""
    collector = Collector()
    app.connect("doctree-resolved", collector.collect, priority=900)
    app.connect("build-finished", collector.write)
    return {"parallel_read_safe": True}
