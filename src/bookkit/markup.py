"""The HTML of figures, which the site and Jupyter share."""

import json
from collections.abc import Sequence
from html import escape
from typing import Any

# Panels are laid out in the first. On a page, the theme's own font replaces them.
FONTS = "DejaVu Sans,Arial,sans-serif"


def svg(view_box: str, pieces: Sequence[str]) -> str:
    """Return one panel."""
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{view_box}" fill="none" '
        f'stroke-linejoin="round" font-family="{FONTS}" aria-hidden="true">{"".join(pieces)}</svg>'
    )


def panels(pictures: Sequence[str], alt: str) -> str:
    """Return panels that a screen reader takes for one picture."""
    return (
        f'<div class="figure-panels" data-count="{len(pictures)}" role="img" '
        f'aria-label="{escape(alt)}">{"".join(pictures)}</div>'
    )


def control(label: str, shown: Sequence[str], start: int) -> str:
    """Return a range input over some values, between its label and its current value."""
    name = escape(label)
    # A finger cannot pick one of many values from the track. A keyboard has its arrows.
    down, up = (
        f'<button type="button" tabindex="-1" data-step="{by}" aria-label="{name}: {way}">'
        f"{sign}</button>"
        for by, way, sign in [(-1, "step down", "−"), (1, "step up", "+")]
    )
    # The attribute keeps JupyterLab from taking the arrows for its own commands.
    return (
        f'<book-range class="figure-control" data-lm-suppress-shortcuts><span>{name}</span>'
        f'<span class="figure-track">{down}'
        f'<input type="range" min="0" max="{len(shown) - 1}" value="{start}" autocomplete="off" '
        f'aria-label="{name}" aria-valuetext="{escape(shown[start])}" '
        f'data-shown="{escape(json.dumps(shown, ensure_ascii=False))}">{up}</span>'
        + changing_text(shown, start, 'class="figure-value" aria-hidden="true"')
        + "</book-range>"
    )


def changing_text(texts: Sequence[str], start: int, attributes: str) -> str:
    """Return one of several texts, in the room that the longest needs."""
    longest = escape(max(texts, key=len))
    return f'<span {attributes} data-longest="{longest}"><span>{escape(texts[start])}</span></span>'


def data(value: Any) -> str:
    """Return data for a script to read. The browser builds nothing from it."""
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"), allow_nan=False)
    inert = text.replace("</", r"<\/").replace("<!", r"\u003c!")
    return f'<script type="application/json">{inert}</script>'
