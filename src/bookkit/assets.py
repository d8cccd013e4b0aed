"""The styles and scripts of figures and questions, which the site and Jupyter share."""

from importlib.resources import files

from bookkit.palette import variables


def asset(name: str) -> str:
    """Return the text of a style sheet or script."""
    text = files("bookkit").joinpath("static", name).read_text(encoding="utf-8")
    return variables() + text if name == "figures.css" else text
