"""Column widths for printed tables, shared out much as a browser does it."""

import re

from docutils import nodes

LINE = 92  # about how many characters of a table fit across the page
GAP = 2.5  # and how many the space between two columns takes
LETTERS = {"text-center": "c", "text-right": "r"}
RAGGED = {"l": r"\raggedright", "c": r"\centering", "r": r"\raggedleft"}


def _words(node: nodes.Node) -> list[float]:
    """Estimate the width, in characters, of each piece of a cell that cannot be broken."""
    if isinstance(node, nodes.math):
        return [1.3 * len(re.sub(r"[{}^_\s]", "", re.sub(r"\\[a-zA-Z]+", "x", node.astext())))]
    if isinstance(node, nodes.literal):
        return [1.15 * len(word) for word in node.astext().split()]
    if isinstance(node, nodes.Text):
        return [len(word) for word in node.astext().split()]
    return [width for child in node.children for width in _words(child)]


def column_spec(rows: list[list[nodes.entry]]) -> str:
    """Return LaTeX's column specification, with lines wrapped only if the table needs it."""
    columns = [[_words(entry) for entry in column] for column in zip(*rows, strict=True)]
    letters = [LETTERS.get(" ".join(entry["classes"]), "l") for entry in rows[-1]]
    widest = [max(sum(cell) + len(cell) for cell in column) for column in columns]
    narrowest = [1 + max(max(cell, default=0) for cell in column) for column in columns]
    room = LINE - GAP * (len(columns) - 1)
    if sum(widest) <= room or sum(narrowest) >= sum(widest):
        return "".join(letters)
    # Bold headers and digits are wider than the average letter, so the longest word gets slack.
    narrowest = [1.15 * width for width in narrowest]
    wanted = [max(wide - narrow, 1) ** 0.7 for wide, narrow in zip(widest, narrowest, strict=True)]
    spare = max(room - sum(narrowest), 0) / sum(wanted)
    return "".join(
        rf">{{{RAGGED[letter]}\arraybackslash}}p{{{(narrow + spare * more) / LINE:.3f}\linewidth}}"
        for letter, narrow, more in zip(letters, narrowest, wanted, strict=True)
    )
