"""Running text, cut into sentences, which are what a slide shows one at a time."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from docutils import nodes

from bookbuild import outline
from bookbuild.citations.control import cite_control

ENDED = re.compile(r"(?<!\be\.g)(?<!\bi\.e)(?<!\bvs)(?<!\bal)[.?!][”’)]?\Z")
GAP = re.compile(r"(\s+)(?=[A-Z“(]|\Z)")
NOT_TEXT = (nodes.Invisible, nodes.figure, cite_control)


@dataclass(frozen=True)
class Sentence:
    """Words, with the displays among them, or else an item of a list or a block of its own.

    Each of the `parts` is a paragraph, a display or any other block.
    """

    parts: list[nodes.Element]
    opens_paragraph: bool = True


def sentences(blocks: Iterable[nodes.Node]) -> list[Sentence]:
    """Return the sentences of these blocks. Figures, questions and asides are left out."""
    found: list[Sentence] = []
    for block in _flattened(blocks):
        after_display = bool(found) and isinstance(found[-1].parts[-1], nodes.math_block)
        if isinstance(block, nodes.paragraph):
            pieces = list(_cut(block))
            if after_display and not block.astext()[:1].isupper():
                found[-1].parts.append(pieces.pop(0))
            found += [
                Sentence([piece], not (index or after_display))
                for index, piece in enumerate(pieces)
            ]
        elif isinstance(block, nodes.math_block) and found:
            found[-1].parts.append(block)
        elif isinstance(block, nodes.bullet_list | nodes.enumerated_list):
            found += [Sentence([item]) for item in _items(block)]
        else:
            found.append(Sentence([block]))
    return found


def _flattened(blocks: Iterable[nodes.Node]) -> Iterator[nodes.Element]:
    for block in blocks:
        if isinstance(block, nodes.section | nodes.container):
            yield from _flattened(block.children)
        elif isinstance(block, NOT_TEXT) or outline.is_aside(block):
            continue
        elif isinstance(block, nodes.Element) and "question" not in block:
            yield block


def _cut(paragraph: nodes.paragraph) -> Iterator[nodes.paragraph]:
    """Yield a copy of each sentence, as a paragraph."""
    sentence = nodes.paragraph()
    for child in paragraph.children:
        if not isinstance(child, nodes.Text):
            sentence += child.deepcopy()
            continue
        for index, piece in enumerate(GAP.split(child)):
            # A heading in italics stays with the sentence that it heads.
            is_heading = len(sentence) == 1 and isinstance(sentence[0], nodes.emphasis)
            if index % 2 and not is_heading and ENDED.search(sentence.astext()):
                yield sentence
                sentence = nodes.paragraph()
            elif piece:
                sentence += nodes.Text(piece)
    if sentence.children:
        yield sentence


def _items(whole: nodes.Element) -> Iterator[nodes.Element]:
    """Yield a copy of each item, in a list of its own."""
    for number, item in enumerate(whole.children, whole.get("start", 1)):
        alone = whole.copy()
        alone["start"] = number
        alone += item.deepcopy()
        yield alone
