"""The HTML templates, which escape all that is written into them."""

from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

TEMPLATES = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def render(template: str, **values: object) -> str:
    """Fill in the template of this name."""
    return TEMPLATES.get_template(f"{template}.html").render(values)


def write_page(path: Path, template: str, **values: object) -> None:
    """Write a page that stands by itself, outside the theme."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(render(template, **values), encoding="utf-8")
