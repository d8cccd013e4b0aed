"""The still picture of a surface: a shaded mesh over its contours, drawn on a flat panel."""

from collections.abc import Sequence
from itertools import product
from typing import Any

import numpy as np
from contourpy import contour_generator
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.colors import to_rgba
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from bookkit.drawing.paths import Points
from bookkit.drawing.style import LETTER_WIDTH, blank_axes, book_style
from bookkit.text import num

TURN, TILT = 30, 25  # degrees; the 3-D view opens from the same side
BOX_HEIGHT = 1.0  # beside a floor of 1 by 1
CELLS = 14


def contour_levels(z: Points) -> Points:
    """Return heights that crowd toward the bottom, so that rings close around a minimum."""
    return np.asarray(z.min() + np.ptp(z) * np.geomspace(0.002, 0.7, 8))


def contours(x: Points, y: Points, z: Points) -> list[Points]:
    """Return the contour lines, each as rows of (x, y)."""
    generator = contour_generator(x, y, z)
    return [np.asarray(line) for level in contour_levels(z) for line in generator.lines(level)]


def floor_height(z: Points) -> float:
    """Return the height of the floor, far enough below the surface to show its contours."""
    return float(z.min() - 0.8 * np.ptp(z))


@book_style()
def still(
    x: Points, y: Points, z: Points, labels: Sequence[str], mark: Points | None, color: str
) -> Axes:
    """Return a panel that shows the surface from the front right."""
    floor = floor_height(z)
    low, high = np.array([x.min(), y.min(), floor]), np.array([x.max(), y.max(), z.max()])
    turn, tilt = np.radians([TURN, TILT])
    rightward = [np.cos(turn), np.sin(turn), 0]
    upward = [-np.sin(turn) * np.sin(tilt), np.cos(turn) * np.sin(tilt), BOX_HEIGHT * np.cos(tilt)]

    def flat(*coordinates: ArrayLike) -> Points:
        points = np.stack(np.broadcast_arrays(*coordinates), axis=-1)
        return np.asarray((points - low) / (high - low) @ np.transpose([rightward, upward]))

    ax = blank_axes(height=1.3)
    ax.set_axis_off()
    ax.set_aspect("equal")
    rim = flat(x[[0, -1, -1, 0, 0]], y[[0, 0, -1, -1, 0]], floor)
    ax.fill(*rim.T, color="C7", alpha=0.08, linewidth=0)
    rings = [flat(*line.T, floor) for line in contours(x, y, z)]
    ax.add_collection(LineCollection(rings, colors=color, linewidths=0.7, alpha=0.75))
    _mesh(ax, flat(*np.meshgrid(x, y), z), z, color)

    # Each axis runs along one edge of the box: where it starts, and the side its labels are on.
    edges = [(low, (-0.3, -1)), ([high[0], low[1], floor], (1, -0.6)), (low, (-1, 0))]
    for index, (corner, side) in enumerate(edges):
        ticks = round_ticks(z.min() if index == 2 else low[index], high[index])
        points = np.tile(np.asarray(corner, dtype=float), (len(ticks) + 2, 1))
        points[:, index] = [low[index], high[index], *ticks]
        _axis(ax, flat(*points.T), ticks, labels[index], np.array(side))

    if mark is not None:
        drop = flat(mark[0], mark[1], [floor, mark[2]])
        ax.plot(*drop.T, color="C4", linestyle=":", linewidth=1.2)
        ax.plot(*drop[0], "x", color="C4", markersize=4.5)
        ax.plot(*drop[1], "o", color="C4", markeredgecolor="white", markersize=7.5)
    ax.margins(0.01)
    return ax


def _mesh(ax: Axes, grid: Points, z: Points, color: str) -> None:
    """Draw translucent cells, darker where they are higher, and the wires between them."""
    rows, columns = (
        np.unique(np.linspace(0, n - 1, CELLS + 1).round()).astype(int) for n in z.shape
    )
    cells, shades = [], []
    for i, j in product(range(len(rows) - 1), range(len(columns) - 1)):
        corners = rows[[i, i, i + 1, i + 1]], columns[[j, j + 1, j + 1, j]]
        height = (z[corners].mean() - z.min()) / np.ptp(z)
        cells.append(grid[corners])
        shades.append(to_rgba(color, 0.1 + 0.45 * np.sqrt(height)))
    ax.add_collection(PolyCollection(cells, facecolors=shades, linewidths=0))
    wires = [*grid[rows], *grid[:, columns].swapaxes(0, 1)]
    ax.add_collection(LineCollection(wires, colors=color, linewidths=0.45, alpha=0.8))


def round_ticks(low: float, high: float) -> list[float]:
    """Return a few round numbers in a range."""
    ticks = MaxNLocator(4, steps=[1, 2, 5, 10]).tick_values(low, high)
    slack = 1e-9 * (high - low)
    return [float(tick) for tick in ticks if low - slack <= tick <= high + slack]


def _axis(ax: Axes, points: Points, ticks: list[float], label: str, side: Points) -> None:
    """Draw an axis from its two ends, which the places of its ticks follow."""
    ends, places = points[:2], points[2:]
    ax.plot(*ends.T, color="C7", linewidth=0.7, clip_on=False)
    ax.plot(*places.T, "o", color="C7", markersize=1.5, clip_on=False)
    digits = max(0, -int(np.floor(np.log10(ticks[1] - ticks[0]) + 1e-9)))
    align = "center" if abs(side[0]) < 1 else "left" if side[0] > 0 else "right"

    def write(text: str, place: Points, offset: Points, **style: Any) -> None:
        style = {"textcoords": "offset points", "va": "center", "annotation_clip": False, **style}
        ax.annotate(text, tuple(place), tuple(offset), **style)

    for tick, place in zip(ticks, places, strict=True):
        write(num(tick, digits), place, side * (5, 10), ha=align, size=10)
    # The label runs beside its axis, beyond the ticks, which are wider than they are tall.
    run, rise = (ends[1] - ends[0]) / np.linalg.norm(ends[1] - ends[0])
    across = np.array([rise, -run]) * np.sign(side @ [rise, -run])
    widest = max(len(num(tick, digits)) for tick in ticks)
    offset = across * (22 + abs(rise) * (LETTER_WIDTH * widest - 8))
    angle = np.degrees(np.arctan2(rise, run))
    write(label, places.mean(axis=0), offset, ha="center", rotation=angle, rotation_mode="anchor")
