"""Which parts of a chapter become slides."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from docutils import nodes
from sphinx.environment import BuildEnvironment

from bookbuild import outline
from bookbuild.slides.sentences import Sentence, sentences

Words = Sequence[nodes.Node]


@dataclass(frozen=True)
class Choice:
    """One answer in a poll, and why it is right or wrong."""

    text: nodes.Element
    why: nodes.Element
    correct: bool


@dataclass(frozen=True)
class Slide:
    """One slide, or several if the browser finds it too long.

    Its heading is `label`, such as "Theorem 5.2", and then `title`.
    """

    kind: str
    label: str
    title: Words
    text: list[Sentence] = field(default_factory=list)
    figure: nodes.figure | None = None
    choices: list[Choice] = field(default_factory=list)


class Deck:
    """Picks the slides of one page out of its resolved doctree."""

    def __init__(self, env: BuildEnvironment, page: str) -> None:
        self.env, self.page = env, page
        self.result: outline.Aside | None = None

    def slides(self, chapter: nodes.section) -> Iterator[Slide]:
        """Yield the opening up to its question, and then all that is set off from the text."""
        opening = [child for child in chapter.children if isinstance(child, nodes.paragraph)]
        last = next((index for index, each in enumerate(opening) if "?" in each.astext()), 0)
        if opening:
            yield Slide("question", "The question", [], sentences(opening[: last + 1]))
        yield from self._section(chapter)

    def _section(self, section: nodes.section) -> Iterator[Slide]:
        title = section[0].children
        for is_prose, run in groupby(section.children[1:], _is_prose):
            if is_prose:
                yield from _equations(title, sentences(run))
            else:
                for node in run:
                    yield from self._set_off(node, title)

    def _set_off(self, node: nodes.Node, title: Words) -> Iterator[Slide]:
        if outline.is_aside(node):
            yield from self._aside(node, title)
        elif isinstance(node, nodes.section):
            yield from self._section(node)
        else:
            yield from self._figures(node, title)

    def _figures(self, within: nodes.Node, title: Words) -> Iterator[Slide]:
        for figure in within.findall(nodes.figure):
            if "stills" in figure:
                label = f"Figure {outline.number(self.env, self.page, 'figure', figure)}"
                yield Slide("figure", label, title, figure=figure)

    def _aside(self, node: nodes.Element, title: Words) -> Iterator[Slide]:
        aside = outline.aside(self.env, self.page, node)
        if aside.kind == "result":
            self.result = aside
            yield Slide("result", aside.heading, aside.title, sentences(aside.body))
        elif aside.kind == "proof":
            label = f"Proof of {self.result.heading}" if self.result else "Proof"
            yield Slide(
                "proof", label, self.result.title if self.result else [], sentences(aside.body)
            )
        elif {"outcomes", "summary"} & set(node["classes"]):
            yield Slide("overview", "", aside.title, sentences(aside.body))
        elif choices := _choices(node):
            yield from self._figures(node, title)
            yield Slide("poll", aside.heading, aside.title, sentences(aside.body), choices=choices)
        if aside.kind in ("result", "proof"):
            yield from self._figures(node, title)


def _is_prose(node: nodes.Node) -> bool:
    return isinstance(node, nodes.paragraph | nodes.math_block | nodes.target)


def _equations(title: Words, text: list[Sentence]) -> Iterator[Slide]:
    """Yield a slide of the numbered equations, each in its sentence and after the one before."""
    chosen: set[int] = set()
    for index, sentence in enumerate(text):
        if any(part.get("number") for part in sentence.parts):
            chosen |= {index} if sentence.opens_paragraph else {index - 1, index}
    if chosen:
        yield Slide("equation", "", title, [text[index] for index in sorted(chosen)])


def _choices(exercise: nodes.Element) -> list[Choice]:
    texts = [node for node in exercise.findall(nodes.inline) if "choice" in node]
    whys = [node for node in exercise.findall(nodes.inline) if "explains" in node]
    return [
        Choice(text, why, text["choice"] == "right") for text, why in zip(texts, whys, strict=False)
    ]
