"""Math is typeset during the build, and the package's reference builds without a warning."""

import pytest

MATH = r"""# Math

Inline $a < b$ and an escaped \$5.

$$
\begin{aligned} R(\theta) &= \frac{1}{n} \sum_i (y_i - \theta)^2 \\ &\ge 0 \end{aligned}
$$ (risk)

By {eq}`risk`.

## Heading $\alpha$

:::{prf:definition} Title $\beta$
:label: a-definition
Text.
:::

:::{table} Caption $\gamma$
| Header $\delta$ |
|---|
| Cell $\epsilon$ |
:::
"""
REFERENCE = """# Reference

```{eval-rst}
.. automodule:: estimation
   :members:
   :imported-members:

.. automodule:: estimation.datasets
   :members:
```
"""


@pytest.fixture(scope="module")
def built(tiny_book):
    built = tiny_book({"math": MATH, "plain": "# Plain\n", "reference": REFERENCE}).build()
    assert built.status == 0, built.log
    return built


@pytest.mark.parametrize(
    ("where", "tex"),
    [
        ("p", "a < b"),
        ("h2", r"\alpha"),
        ("#a-definition", r"\beta"),
        ("caption", r"\gamma"),
        ("th", r"\delta"),
        ("td", r"\epsilon"),
    ],
)
def test_a_formula_is_typeset_with_mathml(built, where, tex):
    sources = built.page("math").select(f"{where} .katex math annotation")
    assert tex in [source.get_text() for source in sources]


def test_a_labelled_equation_has_its_number_and_a_stable_anchor(built):
    page = built.page("math")
    assert page.select_one("#equation-risk .eqno").get_text().startswith("(1.1)")
    assert page.select_one("#equation-risk .katex-display math[display=block]")
    assert page.select_one('p a[href="#equation-risk"]').get_text() == "(1.1)"


def test_only_a_page_with_math_links_the_stylesheet(built):
    assert built.page("math").select('link[href*="katex"]')
    assert not built.page("plain").select('link[href*="katex"]')


def test_math_shows_in_its_own_fonts_with_no_script_and_no_other_host(built, serve, visit):
    tab = visit(serve(built.html) + "book/math.html")
    loaded = tab.page.evaluate(
        """async () => [...await document.fonts.ready]
            .filter(font => font.status == "loaded").map(font => font.family)"""
    )
    assert {"KaTeX_Main", "KaTeX_Math"} <= set(loaded)
    assert tab.outside == tab.missing == []
    assert len(built.page("math").select("link[rel=preload][as=font]")) == 2
    scripts = " ".join(map(str, built.page("math").select("script"))).lower()
    assert "katex" not in scripts
    assert "mathjax" not in scripts


def test_the_reference_shows_the_package(built):
    assert built.page("reference").find(id="estimation.fit_constant")
