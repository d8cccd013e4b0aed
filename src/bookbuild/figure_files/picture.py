"""A figure as one SVG that needs no page around it."""

import re
import textwrap
from collections.abc import Sequence
from html import escape
from itertools import count

from bookkit.markup import FONTS

# In the panels' units, which are tenths of a point.
MARGIN = 100
PIXEL = 5
LETTER_WIDTH = 0.6  # of the font's size, on the safe side

PANEL = re.compile(r'<svg [^>]*?viewBox="(?P<box>.*?)".*?>(?P<pieces>.*)</svg>', re.DOTALL)
CLIP = re.compile(r"<svg (?P<rectangle>x=.*?) viewBox=.*?>")


def picture(panels: Sequence[str], title: str, alt: str, setting: str, credit: list[str]) -> str:
    """Return the panels on white, above a slider's setting and the lines of the credit."""
    across = 3 if len(panels) == 3 else 2
    parts: list[str] = []
    width = bottom = 0
    for first in range(0, len(panels), across):
        right, top = MARGIN, bottom + MARGIN
        for panel in map(PANEL.fullmatch, panels[first : first + across]):
            assert panel is not None
            x, y, wide, high = map(int, panel["box"].split())
            parts.append(f'<g transform="translate({right - x} {top - y})">{panel["pieces"]}</g>')
            right += wide + MARGIN
            width, bottom = max(width, right), max(bottom, top + high)

    for texts, size, color in ([setting], 100, "#000000"), (credit, 65, "#5a6069"):
        room = int((width - 2 * MARGIN) / (LETTER_WIDTH * size))
        lines = [line for text in texts for line in textwrap.wrap(text, room)]
        bottom += MARGIN // 2 if lines else 0
        for line in lines:
            bottom += round(1.35 * size)
            place = f'x="{MARGIN}" y="{bottom}" font-size="{size}" fill="{color}"'
            parts.append(f"<text {place}>{escape(line)}</text>")
    height = bottom + MARGIN
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
        f'width="{width // PIXEL}" height="{height // PIXEL}" role="img" xml:space="preserve" '
        f'fill="none" stroke-linejoin="round" font-family="{FONTS}">'
        f"<title>{escape(title)}</title><desc>{escape(alt)}</desc>"
        f'<rect width="{width}" height="{height}" fill="#ffffff"/>'
        f"{_with_clip_paths(''.join(parts))}</svg>\n"
    )


def _with_clip_paths(pieces: str) -> str:
    """Clip in the usual way. A page's panels use nested svg elements, which some viewers skip."""
    numbers = count()

    def clip(match: re.Match[str]) -> str:
        name = f"clip-{next(numbers)}"
        path = f'<clipPath id="{name}"><rect {match["rectangle"]}/></clipPath>'
        return f'{path}<g clip-path="url(#{name})">'

    return CLIP.sub(clip, pieces).replace("</svg>", "</g>")
