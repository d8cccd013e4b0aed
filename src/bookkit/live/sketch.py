"""Draws points and curves with numpy alone, so that it works in the page."""

import math
import sys
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from html import escape
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bookkit.markup import svg
from bookkit.output import Output
from bookkit.palette import CYCLE, PAPER

Pair = tuple[ArrayLike, ArrayLike]
Floats = NDArray[np.float64]
# An SVG element: its tag, its attributes and its text. The page builds these, and parses no markup.
Shape = tuple[str, dict[str, Any], str]

WIDTH, LEFT, RIGHT, PLOT_HEIGHT, ROW = 360, 58, 346, 190, 17
MOST_POINTS = 100_000
INK = PAPER["ink"]
DASHES = ("none", "7 3", "2 3", "9 3 2 3")


@dataclass(frozen=True)
class Series:
    """One curve, or one set of points."""

    label: str
    x: Floats
    y: Floats
    joined: bool

    @property
    def finite(self) -> NDArray[np.bool_]:
        """Which points can be drawn."""
        return np.isfinite(self.x) & np.isfinite(self.y)


def _show_outside_the_page(content: dict[str, Any]) -> None:
    if "IPython" not in sys.modules:  # A script has nowhere to show a picture.
        print(content["alt"])
        return
    paper = content["stills"][0].replace("<svg ", '<svg style="background:white" ', 1)
    Output(content, [{"image/svg+xml": paper, "text/plain": content["alt"]}])._ipython_display_()


# The page puts its own function here.
show: Callable[[dict[str, Any]], None] = _show_outside_the_page


def draw(
    *,
    curve: Pair | Mapping[str, Pair] | None = None,
    points: Pair | Mapping[str, Pair] | None = None,
    xlabel: str = "x",
    ylabel: str = "y",
) -> None:
    """Show a curve and points, each given as ``(x, y)``, or several as ``{"label": (x, y)}``."""
    series = [*_series(curve, "curve"), *_series(points, "points")]
    if not series:
        raise ValueError("draw needs curve=(x, y) or points=(x, y)")
    if len(series) > len(CYCLE):
        raise ValueError(f"draw shows at most {len(CYCLE)} curves and sets of points")
    top = 10 + ROW * sum(bool(each.label) for each in series)
    shapes = list(_shapes(series, top, str(xlabel), str(ylabel)))
    box = f"0 0 {WIDTH} {top + PLOT_HEIGHT + 42}"
    alt = f"A plot of {ylabel} against {xlabel}. " + " ".join(map(_described, series))
    show(
        {"kind": "sketch", "box": box, "shapes": shapes, "alt": alt, "stills": [_svg(box, shapes)]}
    )


def _series(given: Pair | Mapping[str, Pair] | None, kind: str) -> Iterator[Series]:
    if given is None:
        return
    for label, pair in given.items() if isinstance(given, Mapping) else [("", given)]:
        if not isinstance(pair, tuple | list) or len(pair) != 2:
            raise ValueError(f"{kind} must be a pair, as in {kind}=(x, y)")
        if max(map(np.size, pair)) > MOST_POINTS:
            raise ValueError(f"draw shows at most {MOST_POINTS:,} points in one series")
        x, y = (np.atleast_1d(np.asarray(values, dtype=float)) for values in pair)
        if x.ndim > 1 or y.ndim > 1 or (len(x) != len(y) and 1 not in (len(x), len(y))):
            raise ValueError(f"x and y must be equally long, but have shapes {x.shape}, {y.shape}")
        x, y = np.broadcast_arrays(x, y)
        series = Series(str(label), x, y, joined=kind == "curve")
        if not series.finite.any():
            raise ValueError(f"{kind} has no finite point to draw")
        yield series


def _axis(
    values: Floats, start: float, end: float
) -> tuple[Callable[[Any], Any], dict[float, str]]:
    """Return what places a value along an axis, and the axis's labels by their places."""
    low, high = float(values.min()), float(values.max())
    if high - low <= 1e-9 * abs(high) or high - low < 1e-300:
        low, high = low - max(abs(low) / 10, 1), high + max(abs(high) / 10, 1)
    if not math.isfinite(2 * (high - low)):
        raise ValueError("the numbers are too large to draw")
    low, high = low - (high - low) / 25, high + (high - low) / 25
    power = 10.0 ** math.floor(math.log10((high - low) / 7))
    step = next(power * by for by in (1, 2, 5, 10) if (high - low) / (power * by) <= 7)

    def place(value: Any) -> Any:
        return np.round(start + (end - start) * ((value - low) / (high - low)), 1)

    ticks = [count * step for count in range(math.ceil(low / step), math.floor(high / step) + 1)]
    digits = max(6, math.ceil(math.log10(max(-low, high) / step)) + 1)
    return place, {float(place(tick)): f"{tick:.{digits}g}".replace("-", "−") for tick in ticks}


def _shapes(series: list[Series], top: int, xlabel: str, ylabel: str) -> Iterator[Shape]:
    bottom = top + PLOT_HEIGHT
    up, y_ticks = _axis(np.concatenate([s.y[s.finite] for s in series]), bottom, top)
    left = max(LEFT, 26 + 7 * max(map(len, y_ticks.values())))
    across, x_ticks = _axis(np.concatenate([s.x[s.finite] for s in series]), left, RIGHT)
    marks = [f"M{x} {bottom}v4" for x in x_ticks] + [f"M{left} {y}h-4" for y in y_ticks]
    yield "path", {"d": f"M{left} {top}V{bottom}H{RIGHT}{''.join(marks)}", "stroke": INK}, ""
    every = 1 if max(map(len, x_ticks.values())) < 7 else 2
    yield from (_text(label, x, bottom + 17) for x, label in list(x_ticks.items())[::every])
    yield from (_text(label, left - 7, y + 4, "end") for y, label in y_ticks.items())
    yield _text(xlabel, (left + RIGHT) / 2, bottom + 36)
    yield _text(ylabel, -(top + bottom) / 2, 13, transform="rotate(-90)")
    row = 0
    for index, each in enumerate(series):
        pen = {"stroke": PAPER[f"c{index}"], "stroke-width": 2}
        x, y = across(each.x[each.finite]), up(each.y[each.finite])
        if each.joined:
            pen["stroke-dasharray"] = DASHES[index % len(DASHES)]
            gaps = np.diff(np.flatnonzero(each.finite), prepend=-2) > 1
            path = "".join(
                f"{'M' if g else 'L'}{a} {b}" for g, a, b in zip(gaps, x, y, strict=True)
            )
        else:
            pen |= {"stroke-width": 7 if len(x) < 50 else 4, "stroke-linecap": "round"}
            path = "".join(dict.fromkeys(f"M{a} {b}h.01" for a, b in zip(x, y, strict=True)))
        if each.label:
            row += ROW
            path += f"M{left} {row - 8}h22" if each.joined else f"M{left + 11} {row - 8}h.01"
            yield _text(each.label, left + 28, row - 4, "start")
        yield "path", {"d": path, **pen}, ""


def _text(text: str, x: float, y: float, anchor: str = "middle", **more: str) -> Shape:
    look = {"fill": INK, "font-size": 12, "text-anchor": anchor}
    return "text", {"x": round(x, 1), "y": round(y, 1), **look, **more}, text


def _described(series: Series) -> str:
    x, y = series.x[series.finite], series.y[series.finite]
    name = f"{series.label}: " if series.label else ""
    if len(x) == 1:
        return f"{name}A point at ({x[0]:.4g}, {y[0]:.4g})."
    level = np.round((y - y.min()) / (np.ptp(y) or 1), 9)  # so that rounding errors break no tie
    lowest, highest = (f"({x[at]:.4g}, {y[at]:.4g})" for at in (level.argmin(), level.argmax()))
    what = "A curve" if series.joined else f"{len(x)} points"
    span = f"from {x.min():.4g} to {x.max():.4g}"
    return f"{name}{what} {span}, lowest at {lowest} and highest at {highest}."


def _svg(box: str, shapes: list[Shape]) -> str:
    elements = (
        f"<{tag} "
        + " ".join(f'{key}="{value}"' for key, value in attributes.items())
        + f">{escape(text)}</{tag}>"
        for tag, attributes, text in shapes
    )
    return svg(box, list(elements))
