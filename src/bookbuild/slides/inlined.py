"""The libraries that a deck carries within it, so that it needs no other file."""

import re
from base64 import b64encode
from functools import cache

from bookbuild.checkout import NODE_MODULES

FONT_FACE = re.compile(r"(@font-face\{[^}]*?src:)url\(fonts/KaTeX_([\w-]+)\.woff2\)[^}]*\}")
# KaTeX's less common fonts, by the start of their names, and the markup that calls for each.
SIGNS = {
    "AMS": "amsrm|mathbb|textbb",
    "Caligraphic": "mathcal",
    "Fraktur": "frak",
    "Main-Bold": "mathbf|textbf",
    "Main-BoldItalic": "textbf textit",
    "Main-Italic": "mathit|textit",
    "Math-BoldItalic": "boldsymbol",
    "SansSerif": "mathsf|textsf",
    "Script": "mathscr",
    "Typewriter": "mathtt|texttt",
}


@cache
def library(path: str) -> str:
    """Return the text of a file in `node_modules`."""
    return (NODE_MODULES / path).read_text(encoding="utf-8")


def math_styles(slides: str) -> str:
    """Return KaTeX's style sheet, holding those of its fonts that the slides' HTML uses."""
    classes = "\n".join(set(re.findall(r'class="([^"]*)"', slides)))

    def embed(face: re.Match[str]) -> str:
        start, font = face.groups()
        if not re.search(SIGNS.get(font, SIGNS.get(font.split("-")[0], "katex")), classes):
            return ""
        data = b64encode((NODE_MODULES / f"katex/dist/fonts/KaTeX_{font}.woff2").read_bytes())
        return f"{start}url(data:font/woff2;base64,{data.decode()})}}"

    return FONT_FACE.sub(embed, library("katex/dist/katex.min.css"))
