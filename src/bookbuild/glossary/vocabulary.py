"""The book's terms and symbols, each with the place that explains it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from docutils import nodes
from sphinx.environment import BuildEnvironment

from bookbuild.citations.results import catalog
from bookbuild.glossary.mentions import is_formula, linked_term, mentions, pattern, spelling
from bookbuild.outline import parts


@dataclass(frozen=True)
class Place:
    """An anchor in a page. `mention` counts the page's mentions, if one is to be given it."""

    page: str
    anchor: str
    mention: int | None = None


def entries(tree: nodes.Node) -> Iterator[tuple[list[nodes.term], nodes.Element]]:
    """Yield the names and the definition of each entry. A link spells a name as its `rawsource`."""
    for item in tree.findall(nodes.definition_list_item):
        if "glossary" in item.parent["classes"]:
            yield list(item.findall(nodes.term)), next(item.findall(nodes.definition))


def notation_tables(tree: nodes.Node) -> list[nodes.table]:
    """Return the tables of symbols and their meanings."""
    return [table for table in tree.findall(nodes.table) if "notation" in table["classes"]]


def rows(table: nodes.table) -> Iterator[tuple[list[str], nodes.row]]:
    """Yield the symbols of each row of a notation table, and the row."""
    for row in next(table.findall(nodes.tbody)).findall(nodes.row):
        yield [symbol.astext() for symbol in row[0].findall(nodes.math)], row


class Vocabulary:
    """`terms` has a place for each name of a term, in lower case, and `symbols` for each TeX.

    One that the book does not mention, as when its chapter is left out, has no place.
    """

    def __init__(self, env: BuildEnvironment) -> None:
        self.terms: dict[str, Place] = {}
        self.symbols: dict[str, Place] = {}
        self._results = catalog(env).results.values()
        homes = {
            page for _, _, kind, page, *_ in env.domains["std"].get_objects() if kind == "term"
        }
        in_order = sorted(parts(env), key=lambda part: not part.numbered) if homes else []
        self._pages = [page for part in in_order for page in part.pages if page not in homes]
        self._mentions = [
            (page, count, node)
            for page in self._pages
            for count, node in enumerate(mentions(env.get_doctree(page)))
        ]
        self._formulas = [
            (page, count, spelling(node.astext()))
            for page, count, node in self._mentions
            if is_formula(node)
        ]
        for tree in map(env.get_doctree, sorted(homes)):
            for names, _ in entries(tree):
                self._place_term([name.rawsource.lower() for name in names])
            for table in notation_tables(tree):
                for symbols, row in rows(table):
                    self._place_symbols(symbols, meaning=row[1])

    def earliest(self, places: list[Place]) -> Place:
        """Return the place that a reader comes to first."""
        return min(places, key=lambda place: (self._pages.index(place.page), place.mention))

    def _place_term(self, names: list[str]) -> None:
        if place := next(self._explanations(names), None):
            self.terms |= dict.fromkeys(names, place)

    def _explanations(self, names: list[str]) -> Iterator[Place]:
        """Yield the results named for a term, then the links to it, then where it is stressed."""
        for result in self._results:
            defines = result.kind == "definition" and result.title.lower() in names
            if defines or result.name in names:
                yield Place(result.page, result.name)
        anchor = nodes.make_id(f"about-{names[0]}")
        for page, count, node in self._mentions:
            if linked_term(node) in names:
                yield Place(page, anchor, count)
        for page, count, node in self._mentions:
            words = node.astext().lower()
            if not is_formula(node) and (words in names or words.removesuffix("s") in names):
                yield Place(page, anchor, count)

    def _place_symbols(self, symbols: list[str], meaning: nodes.Node) -> None:
        """A letter may serve for other things until the terms in its meaning are explained."""
        needed = [self.terms.get(linked_term(node)) for node in mentions(meaning)]
        start = max((self._pages.index(place.page) for place in needed if place), default=0)
        pages = set(self._pages[start:])
        for symbol in symbols:
            sought, anchor = pattern(symbol), f"symbol-{len(self.symbols) + 1}"
            for page, count, formula in self._formulas:
                if page in pages and sought in formula:
                    self.symbols[symbol] = Place(page, anchor, count)
                    break


@cache
def vocabulary(env: BuildEnvironment) -> Vocabulary:
    """Return the book's vocabulary. Every page must have been read."""
    return Vocabulary(env)
