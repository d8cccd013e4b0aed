"""The HTML templates, which escape all that is written into them."""

import re
from collections.abc import Mapping

from bookbuild.templates import templates_of

TEMPLATES = templates_of(__package__)
SLOT = re.compile(r"<!--slot: ([\w -]+)-->.*?<!--end of slot-->", re.DOTALL)


def render(template: str, **values: object) -> str:
    """Fill in the template of this name."""
    return TEMPLATES.get_template(f"{template}.html").render(values)


def fill_slots(html: str, contents: Mapping[str, str]) -> str:
    """Replace what stands in each named slot: a place for what only publishing knows."""
    return SLOT.sub(lambda slot: contents.get(slot[1], slot[0]), html)
