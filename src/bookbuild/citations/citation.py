"""A citation of the book or of one result, in each of its forms."""

from dataclasses import dataclass

from docutils import nodes
from sphinx.environment import BuildEnvironment

from bookbuild.address import permanent

from .edition import Edition, folder_of
from .results import Result, catalog
from .tex import escape
from .work import Author, Work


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
    def key(self) -> str:
        """The BibTeX key: the result's name, and an edition's too, so that a paper can cite two."""
        name = self.result.name if self.result else nodes.make_id(self.work.title) or "book"
        return f"{name}:{folder_of(self.edition.release)}" if self.edition.release else name

    @property
    def bibtex(self) -> str:
        """The BibTeX entry.

        Some styles print `url` and `doi`, and others do not. All print `note`, so the addresses
        stand there alone.
        """
        work, day = self.work, self.edition.day
        book, edition = escape(work.title), escape(self.edition.name)
        if self.result:
            title, source = self._titled(self.result.latex_title), rf"In \emph{{{book}}}, {edition}"
        else:
            title, source = book, f"Online, {edition}"
        fields = {
            "author": " and ".join(map(_bibtex_name, work.authors)),
            "title": f"{{{title}}}",
            "howpublished": source,
            "year": day and day.year,
            "note": (f"{{doi:}}{_address(work.doi)}, " if work.doi else "") + _address(self.link),
        }
        lines = [f"  {field} = {{{value}}},\n" for field, value in fields.items() if value]
        return f"@misc{{{self.key},\n{''.join(lines)}}}"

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
    return "\n\n".join(entries) + "\n"


def _address(text: str) -> str:
    """Return TeX for an address, whether or not the paper loads url or hyperref."""
    # Asking for \url itself would find plainnat's stand-in, which stops at an underscore.
    return rf"{{\ifdefined\Url\else\ttfamily\let\url\detokenize\fi\url{{{text}}}}}"


def _bibtex_name(author: Author) -> str:
    if not author.given:
        return f"{{{escape(str(author))}}}"
    return ", ".join(escape(part) for part in (author.name, author.suffix, author.given) if part)
