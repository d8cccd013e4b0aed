"""A Matplotlib renderer that writes a panel as a list of small SVG pieces.

Unlike Matplotlib's own SVG, the pieces have no ids, and are equal wherever two frames of a slider
show the same thing. Colors are attributes, which any viewer reads and a page's theme can replace.
"""

from html import escape
from typing import Any

import numpy as np
from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.colors import to_hex
from matplotlib.font_manager import FontProperties, weight_dict
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.transforms import Affine2D, Transform

from bookkit.drawing.paths import UNITS, Points, marker_outline, outline, stamped, to_units

_ANCHORS = {"left": (0, "start"), "center": (0.5, "middle"), "right": (1, "end")}
_CAPS = {"butt": "", "round": ' stroke-linecap="round"', "projecting": ' stroke-linecap="square"'}
_SIZES: dict[tuple[str, int], tuple[float, float, float]] = {}


class SvgRenderer(RendererBase):
    """Collects ``pieces``, and in ``ink`` the corners of all that no axes clip.

    ``colors`` maps a color to the one to draw in its place.
    """

    def __init__(self, colors: dict[str, str]) -> None:
        super().__init__()
        self.colors = colors
        self.pieces: list[str] = []
        self.ink: list[Points] = []
        self._clip = ""

    def take(self) -> tuple[list[str], Points]:
        """Return the pieces and the ink, and start anew."""
        self._clip_to("")
        taken = self.pieces, np.concatenate([np.empty((0, 2)), *self.ink])
        self.pieces, self.ink = [], []
        return taken

    def paste(self, pieces: list[str], ink: Points) -> None:
        """Add what was taken from another renderer."""
        self._clip_to("")
        self.pieces += pieces
        self.ink.append(ink)

    def flipy(self) -> bool:
        return False

    def draw_path(
        self, gc: GraphicsContextBase, path: Path, transform: Transform, rgbFace: Any = None
    ) -> None:
        box = gc.get_clip_rectangle()
        line_only = rgbFace is None
        cleaned = path.cleaned(
            transform,
            remove_nans=True,
            clip=box.padded(5).extents if box is not None and line_only else None,
            simplify=path.should_simplify and line_only,
            curves=True,
        )
        drawn = np.isin(np.asarray(cleaned.codes), (Path.STOP, Path.CLOSEPOLY), invert=True)
        if drawn.any() and (style := self._style(gc, rgbFace)):
            piece = f'<path{style} d="{outline(cleaned)}"/>'
            self._add(gc, piece, np.asarray(cleaned.vertices)[drawn])

    def draw_markers(
        self,
        gc: GraphicsContextBase,
        marker_path: Path,
        marker_trans: Transform,
        path: Path,
        trans: Transform,
        rgbFace: Any = None,
    ) -> None:
        marker = marker_trans.transform_path(marker_path)
        if not len(marker) or not (style := self._style(gc, rgbFace)):
            return
        reach = np.abs(marker.vertices).max(axis=0) + gc.get_linewidth() / 2
        centers = trans.transform(path.vertices)
        shown = np.isfinite(centers).all(axis=1)
        if (box := gc.get_clip_rectangle()) is not None:
            shown &= ((centers >= box.min - reach) & (centers <= box.max + reach)).all(axis=1)
        centers = centers[shown]
        width, height = (int(2 * UNITS * side) + 1 for side in reach)
        layers = stamped(marker_outline(marker), to_units(centers).tobytes(), width, height)
        paths = "".join(f'<path d="{layer}"/>' for layer in layers)
        self._add(gc, f"<g{style}>{paths}</g>", centers)

    def draw_text(
        self,
        gc: GraphicsContextBase,
        x: float,
        y: float,
        s: str,
        prop: FontProperties,
        angle: float,
        ismath: Any = False,
        mtext: Text | None = None,
    ) -> None:
        # The reader's font is not the one measured, so text is pinned at the side it aligns by.
        width, height, descent = self.get_text_width_height_descent(s, prop, False)
        aligned = mtext is not None and (not angle or mtext.get_rotation_mode() == "anchor")
        share, anchor = _ANCHORS[mtext.get_horizontalalignment() if mtext and aligned else "center"]
        place = Affine2D().rotate_deg(angle).translate(x, y)
        left, top = to_units(place.transform((share * width, 0)))
        style = self._paint("fill", gc.get_rgb(), gc)
        weight = prop.get_weight()
        if int(weight_dict.get(str(weight), weight)) > 500:
            style += ' font-weight="600"'
        if prop.get_style() != "normal":
            style += ' font-style="italic"'
        turn = f' transform="rotate({-angle:.4g} {left} {top})"' if angle else ""
        piece = (
            f'<text{style} font-size="{prop.get_size_in_points() * UNITS:.0f}" '
            f'text-anchor="{anchor}" x="{left}" y="{top}"{turn}>{escape(s, quote=False)}</text>'
        )
        corners = [(dx, dy) for dx in (0, width) for dy in (-descent, height - descent)]
        self._add(gc, piece, place.transform(corners))

    def get_text_width_height_descent(
        self, s: str, prop: FontProperties, ismath: Any
    ) -> tuple[float, float, float]:
        key = s, hash(prop)
        if key not in _SIZES:
            _SIZES[key] = super().get_text_width_height_descent(s, prop, False)
        return _SIZES[key]

    def draw_image(self, *_args: Any, **_kwargs: Any) -> None:
        raise ValueError("a panel cannot hold an image: use contourf or pcolormesh")

    def _add(self, gc: GraphicsContextBase, piece: str, corners: Points) -> None:
        box = gc.get_clip_rectangle()
        if box is None:
            self._clip_to("")
            self.ink.append(corners)
        else:
            (left, bottom), (right, top) = to_units(box.get_points())
            width, height = right - left, bottom - top
            self._clip_to(
                f'<svg x="{left}" y="{top}" width="{width}" height="{height}" '
                f'viewBox="{left} {top} {width} {height}">'
            )
        self.pieces.append(piece)

    def _clip_to(self, opening_tag: str) -> None:
        """Enter a nested svg element, which clips like a clipPath and needs no id."""
        if opening_tag != self._clip:
            self.pieces += ["</svg>"] * bool(self._clip) + [opening_tag] * bool(opening_tag)
            self._clip = opening_tag

    def _paint(self, role: str, color: Any, gc: GraphicsContextBase) -> str:
        """Return the attributes of a fill or a stroke, or nothing if it is invisible."""
        alpha = gc.get_alpha() if gc.get_forced_alpha() or len(color) < 4 else color[3]
        if alpha == 0:
            return ""
        opacity = f' {role}-opacity="{alpha:.2g}"' if alpha < 1 else ""
        given = to_hex(color[:3])
        return f' {role}="{self.colors.get(given, given)}"{opacity}'

    def _style(self, gc: GraphicsContextBase, face: Any) -> str:
        if gc.get_hatch():
            raise ValueError("a panel cannot hold hatching: use a color with alpha")
        fill = "" if face is None else self._paint("fill", face, gc)
        stroke = self._paint("stroke", gc.get_rgb(), gc) if gc.get_linewidth() else ""
        if stroke:
            stroke += f' stroke-width="{gc.get_linewidth() * UNITS:.0f}"{_CAPS[gc.get_capstyle()]}'
            if (dashes := gc.get_dashes()[1]) is not None:
                lengths = " ".join(f"{dash * UNITS:.0f}" for dash in np.ravel(dashes))
                stroke += f' stroke-dasharray="{lengths}"'
        return fill + stroke
