"""A question's Markdown as HTML that stands alone, and the templates that it goes into."""

import re
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from html import escape
from typing import Any

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from bookbuild.math.katex import KaTeX, TeXError
from bookbuild.templates import templates_of
from bookkit.marking import Precision
from bookkit.text import num

Html = Callable[[str], str]

# Less the copy in TeX, which an LMS that drops tags it does not know would show as text.
MATHML = re.compile(r"(<math[^>]*>)<semantics>(.*)<annotation", re.DOTALL)


@contextmanager
def typesetter(mathml: bool = False) -> Iterator[Html]:
    """Give a function from Markdown to HTML. Formulas need KaTeX's styles, unless ``mathml``."""
    with closing(KaTeX()) as katex:

        def math(tex: str, options: dict[str, Any]) -> str:
            with suppress(TeXError):  # which the page has reported, with its line
                typeset = katex.typeset(tex, options["display_mode"])
                found = MATHML.search(typeset)
                return f"{found[1]}{found[2]}</math>" if mathml and found else typeset
            return f'<code class="bad-tex">{escape(tex)}</code>'

        yield MarkdownIt().enable("table").use(dollarmath_plugin, renderer=math).render


def amount(value: float, content: dict[str, Any]) -> str:
    """Write one of a numeric question's values as the reader should give it."""
    digits = content["digits"] if content["tolerance"] is None else 4
    text = str(num(value, digits))
    if "." in text and not Precision(digits).needs_rounding(value):
        text = text.rstrip("0").removesuffix(".")
    unit = content["unit"]
    return f"{text}{'' if unit.startswith('%') else ' '}{unit}".strip()


def fill(template: str, **values: Any) -> str:
    """Return a template filled in. Values are escaped, unless the template says otherwise."""
    return TEMPLATES.get_template(template).render(amount=amount, **values)


TEMPLATES = templates_of(__package__)
