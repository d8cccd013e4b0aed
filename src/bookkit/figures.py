"""Panels, and the still, sliding and 3-D figures made of them."""

from __future__ import annotations

import gc
import math
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import product
from typing import TYPE_CHECKING, Any

from bookkit import markup
from bookkit.assets import SCRIPTS, asset
from bookkit.controls import Control, read_controls
from bookkit.output import Output, markdown_bundle, required

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from numpy.typing import ArrayLike


def panel(
    xlabel: str = "",
    ylabel: str = "",
    title: str = "",
    xlim: tuple[float, float] | None = None,
    ylim: tuple[float, float] | None = None,
    height: float = 1.0,
    **axes_settings: Any,
) -> Axes:
    """Return Matplotlib axes in the book's style, 4 inches wide and ``3 * height`` high."""
    from bookkit.drawing.style import blank_axes

    if not 0 < height < math.inf:
        raise ValueError(f"height must be a positive number, but it is {height!r}")
    ax = blank_axes(height)
    ax.set(xlabel=xlabel, ylabel=ylabel, title=title, **axes_settings)
    # Setting ticks can widen the limits, so the limits come last.
    ax.set(**{name: ends for name, ends in [("xlim", xlim), ("ylim", ylim)] if ends is not None})
    return ax


class Frame:
    """What a slider shows at one setting: panels, and a line of plain text below them."""

    def __init__(self, ax: Axes, *more: Axes, text: str = "") -> None:
        self.panels = (ax, *more)
        self.text = text


def figure(ax: Axes, *more: Axes, caption: str = "", alt: str = "") -> Output:
    """Show panels side by side, with a Markdown caption and a plain description."""
    words = _words(caption=caption, alt=alt)
    stills = _stills(ax, *more)
    return _output("figure", words, stills, markup.panels(stills, words["alt"]))


def slider(
    draw: Callable[..., Frame],
    controls: Mapping[str, Iterable[Any]],
    start: Sequence[Any] | None = None,
    *,
    caption: str = "",
    alt: str = "",
    prompt: str = "",
) -> Output:
    """Show the frame ``draw(value, ...)`` for the values at which the reader sets the controls."""
    from bookkit.drawing.layout import shoot

    words = _words(caption=caption, alt=alt, prompt=prompt)
    ranges = read_controls(controls, start)
    with _no_collecting():
        frames = _frames(draw, ranges)
        films = shoot([frame.panels for frame in frames])
    first = 0
    for control in ranges:
        first = first * len(control.values) + control.start
    stills = [markup.svg(film.view_box, film.frames[first]) for film in films]

    # A piece is stored once, however many frames show it.
    numbers: dict[str, int] = {}
    numbered = [
        [[numbers.setdefault(piece, len(numbers)) for piece in frame] for frame in film.frames]
        for film in films
    ]
    texts = [frame.text for frame in frames]
    html = (
        f'<book-slider>{markup.panels(stills, words["alt"])}<div class="figure-controls">'
        + "".join(markup.control(each.label, each.shown, each.start) for each in ranges)
        + markup.changing_text(texts, first, 'class="figure-readout" role="status"')
        + f"</div>{markup.data({'pieces': list(numbers), 'panels': numbered, 'texts': texts})}"
        + "</book-slider>"
    )
    settings = [f"{each.label}: {each.shown[each.start]}" for each in ranges]
    words["setting"] = ". ".join(filter(None, [*settings, texts[first]]))
    return _output("slider", words, stills, html)


def surface(
    x: ArrayLike,
    y: ArrayLike,
    z: ArrayLike,
    labels: Sequence[str] = ("x", "y", "z"),
    mark: ArrayLike | None = None,
    color: str = "C0",
    *,
    caption: str = "",
    alt: str = "",
    prompt: str = "",
) -> Output:
    """Show heights ``z[len(y), len(x)]`` as a surface to turn, over its contours."""
    from bookkit.drawing.scene import PLOTLY_TYPE, Scene

    words = _words(caption=caption, alt=alt, prompt=prompt)
    scene = Scene(x, y, z, labels, mark, color)
    stills = _stills(scene.still())
    picture = markup.panels(stills, words["alt"])
    output = _output("surface", words, stills, picture)
    output.content["html"] = f"<book-surface>{picture}{scene.controls()}</book-surface>"
    output.bundles[0][PLOTLY_TYPE] = scene.for_jupyter()
    return output


def _words(**texts: str) -> dict[str, str]:
    return {name: required(name, text) for name, text in texts.items()}


def _stills(*axes: Axes) -> list[str]:
    from bookkit.drawing.layout import shoot

    return [markup.svg(film.view_box, film.frames[0]) for film in shoot([axes])]


@contextmanager
def _no_collecting() -> Iterator[None]:
    """Pause the garbage collector, which would search the frames again and again in vain."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def _frames(draw: Callable[..., Frame], controls: Sequence[Control]) -> list[Frame]:
    frames: list[Frame] = []
    for values in product(*(control.values for control in controls)):
        frame = draw(*values)
        if not isinstance(frame, Frame):
            raise TypeError(f"draw must return a Frame, but it returned {type(frame).__name__}")
        if frames and len(frame.panels) != len(frames[0].panels):
            raise ValueError(f"every frame must have as many panels as the first, unlike {values}")
        if frames and frame.panels[0] is frames[-1].panels[0]:
            raise ValueError("draw must make new panels for each frame")
        frames.append(frame)
    return frames


def _output(kind: str, words: dict[str, str], stills: list[str], html: str) -> Output:
    picture = {"text/plain": words["alt"]}
    # The build keeps what a cell shows, and that must not go stale when a style or script changes.
    if not os.environ.get("BOOKKIT_BUILD"):
        picture["text/html"] = _for_jupyter(html, SCRIPTS["slider"] if kind == "slider" else ())
    below = "\n\n".join(words[name] for name in ("prompt", "caption") if name in words)
    content = {"kind": kind, "html": html, "stills": stills, **words}
    return Output(content, [picture, markdown_bundle(below)])


def _for_jupyter(html: str, scripts: Sequence[str]) -> str:
    return (
        f"<style>{asset('figures.css')}</style>"
        f'<div class="book-figure in-jupyter mathjax_ignore tex2jax_ignore">{html}</div>'
        + "".join(f"<script>{asset(name)}</script>" for name in scripts)
    )
