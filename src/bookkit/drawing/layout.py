"""Places the panels of a figure, once for all its frames, and draws them."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
from matplotlib.axes import Axes

from bookkit.drawing.paths import UNITS, Points
from bookkit.drawing.renderer import SvgRenderer
from bookkit.drawing.sharing import share_axes
from bookkit.drawing.style import LEFT, RIGHT, WIDTH, book_style, stand_ins, tidy

PADDING = 3
NARROWEST_AXES = 110


@dataclass(frozen=True)
class Film:
    """One panel through all the frames: its SVG view box, and each frame's pieces."""

    view_box: str
    frames: list[list[str]]


@dataclass(frozen=True)
class _Drawing:
    pieces: list[str]
    overhang: Points  # how far the ink passes the axes: left, below, right, above
    extents: tuple[float, float, float, float]  # of the axes


def shoot(frames: Sequence[Sequence[Axes]]) -> list[Film]:
    """Draw every frame, with each panel's axes in the same place throughout."""
    renderer = SvgRenderer(stand_ins())
    with book_style():
        for ax in chain.from_iterable(frames):
            if not isinstance(ax, Axes):
                raise TypeError(f"expected the result of panel(), but got {type(ax).__name__}")
            tidy(ax)
        panels = [_fitted(axes, renderer) for axes in zip(*frames, strict=True)]
    # Panels have the same room above their axes, so that neighbors line up.
    above = max(drawing.overhang[3] for drawings in panels for drawing in drawings)
    return [Film(_view_box(drawings, above), [d.pieces for d in drawings]) for drawings in panels]


def _fitted(axes: Sequence[Axes], renderer: SvgRenderer) -> list[_Drawing]:
    """Draw one panel's frames, with side margins that hold the labels of them all."""
    framed = axes[0].axison and axes[0].spines["left"].get_visible()
    share_axes(axes, renderer)
    margins = np.array([LEFT if framed else RIGHT, RIGHT], dtype=float)
    # Most labels that need more room show at an end of a slider, so try those frames first.
    for sample in [axes[0], axes[-1]][: len(axes)], axes, axes:
        drawings = [_draw(ax, margins, renderer) for ax in sample]
        needed = np.max([drawing.overhang[[0, 2]] for drawing in drawings], axis=0) + PADDING
        if (needed <= margins + PADDING).all() and len(sample) == len(axes):
            break
        margins = np.maximum(margins, needed)
        margins *= min(1, (WIDTH - NARROWEST_AXES) / margins.sum())
    return drawings


def _draw(ax: Axes, margins: Points, renderer: SvgRenderer) -> _Drawing:
    ax.set_position((margins[0] / WIDTH, 0, 1 - margins.sum() / WIDTH, 1))
    ax.figure.draw(renderer)
    pieces, ink = renderer.take()
    ink = np.concatenate([ink, ax.bbox.get_points()])
    overhang = np.concatenate([ax.bbox.min - ink.min(axis=0), ink.max(axis=0) - ax.bbox.max])
    return _Drawing(pieces, overhang, ax.bbox.extents)


def _view_box(drawings: Sequence[_Drawing], above: float) -> str:
    """Return a box that is as wide as a panel, and holds all the ink of every frame."""
    left = min(0, *(d.extents[0] - d.overhang[0] for d in drawings))
    right = max(WIDTH, *(d.extents[2] + d.overhang[2] for d in drawings))
    bottom = min(d.extents[1] - d.overhang[1] for d in drawings) - PADDING
    top = max(d.extents[3] for d in drawings) + above + PADDING
    return " ".join(str(round(side * UNITS)) for side in (left, -top, right - left, top - bottom))
