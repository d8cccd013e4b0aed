"""Markdown in which text stays text: a price starts no math, and an inequality no tag."""

import re

_TEX = r"(?:\\.|[^\\$])+"
# Dollars hold math if TeX's own signs follow the first, or else if they hug what is between
# them, stand apart from the words outside, and do not start like a price.
_MATH = (
    rf"\$(?=\\[a-zA-Z]|[_^]){_TEX}\$"
    rf"|(?<![\w$])\$(?!\s|\d[\w.,]* +[a-zA-Z]{{2}}){_TEX}(?<!\s)\$(?=th\b|s\b|[^\w$]|$)"
)
_CODE = r"(?<!`)(?P<ticks>`+)(?!`).+?(?<!`)(?P=ticks)(?!`)"
_KEPT = rf"\\.|{_CODE}|(?<!\$)\$\${_TEX}\$\$(?!\$)|{_MATH}|<https?://[^\s<>]+>|\]\(<"
_SIGNS = r"[\\`*_\[\]<>|~$]|&(?=#?\w+;)"


def literal(text: str) -> str:
    """Return Markdown that shows text as it is, within a line."""
    return re.sub(_SIGNS, r"\\\g<0>", text)


def without_bars(tex: str) -> str:
    """Return the same formula with no bar that could end a table's cell."""
    return tex.replace(r"\|", r"\Vert{}").replace("|", r"\vert{}")


def literal_with_math(text: str) -> str:
    """Return Markdown that shows text as it is, but for its ``$math$``. It fits a table's cell."""

    def write(match: re.Match[str]) -> str:
        if tex := match["math"]:
            return without_bars(tex)
        return "\\" + match[0][-1]

    return re.sub(rf"\\\$|(?P<math>{_MATH})|{_SIGNS}", write, text)


def guarded(markdown: str) -> str:
    """Escape each ``<`` and ``$`` that an author meant as itself. Markdown here has no HTML."""
    return re.sub(
        rf"{_KEPT}|(?P<sign>[<$])",
        lambda match: "\\" + match[0] if match["sign"] else match[0],
        markdown,
        flags=re.DOTALL,
    )


def for_jupyter(markdown: str) -> str:
    """Return guarded Markdown that Jupyter reads as the book does.

    Jupyter looks for math after it has removed the backslashes, but not across elements.
    """
    return re.sub(
        _KEPT,
        lambda match: f"<span>{match[0]}</span>" if match[0] in (r"\$", r"\\") else match[0],
        guarded(markdown),
        flags=re.DOTALL,
    )
