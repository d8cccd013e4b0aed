"""The styles and scripts of figures and questions, which the site and Jupyter share."""

from pathlib import Path

from bookkit.palette import theme_rules

STATIC = Path(__file__).with_name("static")
SCRIPTS = {"figure": (), "slider": ("range.js", "slider.js"), "surface": ("range.js", "surface.js")}


def asset(name: str) -> str:
    """Return the text of a style sheet or script."""
    text = (STATIC / name).read_text(encoding="utf-8")
    return theme_rules() + text if name == "figures.css" else text
