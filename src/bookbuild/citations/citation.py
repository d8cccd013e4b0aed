"""A citation of the book or of one result, in each of its forms."""

from dataclasses import dataclass

from docutils import nodes
from sphinx.environment import BuildEnvironment

from bookbuild.address import permanent

from .edition import Edition
from .results import Result, catalog
from .tex import escape
from .work import Author, Work

# So that results.bib also works in a document that loads neither url nor hyperref.
PREAMBLE = r'@preamble{"\providecommand{\url}[1]{\texttt{\detokenize{#1}}}"}'


@dataclass(frozen=True)
class Citation:
    """A citation of the `result` with this `heading`, or of the whole book if there is none."""

    work: Work
    edition: Edition
    site: str
    result: Result | None = None
    heading: str = ""

    @property
    def link(self) -> str:
        """The permanent link."""
        return self.site + permanent("result", self.result.name) if self.result else self.site

    @property
    def reference(self) -> str:
        """The formatted reference, as plain text."""
        year = self.edition.day.year if self.edition.day else "n.d."
        part = f"{self._titled(self.result.title)}. In " if self.result else ""
        doi = f" doi:{self.work.doi}." if self.work.doi else ""
        book = f"{self.work.title}, {self.edition}"
        return f"{self.work.byline} ({year}). {part}{book}.{doi} {self.link}"

    @property
    def bibtex(self) -> str:
        """The BibTeX entry. A result's key is its name."""
        work, book, edition = self.work, escape(self.work.title), escape(str(self.edition))
        if self.result:
            key, title = self.result.name, self._titled(self.result.latex_title)
            source = rf"In \emph{{{book}}}, {edition}"
        else:
            key, title, source = nodes.make_id(work.title) or "book", book, f"Online, {edition}"
        fields = {
            "author": " and ".join(map(_bibtex_name, work.authors)),
            "title": f"{{{title}}}",
            "howpublished": source,
            "year": self.edition.day and self.edition.day.year,
            "doi": work.doi,
            "url": self.link,
            # The standard styles ignore the two fields above.
            "note": (rf"doi:\url{{{work.doi}}}, " if work.doi else "") + rf"\url{{{self.link}}}",
        }
        lines = [f"  {field} = {{{value}}},\n" for field, value in fields.items() if value]
        return f"@misc{{{key},\n{''.join(lines)}}}"

    def _titled(self, title: str) -> str:
        return f"{self.heading} ({title})" if title else self.heading


def cite(env: BuildEnvironment, result: Result | None = None) -> Citation:
    """Return the citation of a result, or of the book, in the edition being built."""
    config = env.config
    heading = catalog(env).heading(result) if result else ""
    return Citation(config.book_work, config.book_edition, config.html_baseurl, result, heading)


def bibliography(env: BuildEnvironment) -> str:
    """Return the text of results.bib."""
    entries = [cite(env, result).bibtex for result in catalog(env).results.values()]
    return "\n\n".join([PREAMBLE, *entries]) + "\n"


def _bibtex_name(author: Author) -> str:
    if not author.given:
        return f"{{{escape(str(author))}}}"
    return ", ".join(escape(part) for part in (author.name, author.suffix, author.given) if part)
