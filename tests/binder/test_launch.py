"""Open each chapter's launch link in JupyterLab, run all cells, and look at what is drawn."""

import re
import subprocess
import tomllib

import pytest
from bs4 import BeautifulSoup
from formats.markup import RAW_MYST
from packaging.utils import canonicalize_name
from playwright.sync_api import expect
from support import ROOT
from support.browser import open_tab
from support.toc import CHAPTERS

MINUTES = 60_000
NOTEBOOK = "jupyterapp.shell.currentWidget"
# The text that a reader sees, apart from code and typeset math.
PROSE = """() => [...document.querySelectorAll(".jp-RenderedMarkdown")].map((cell) => {
  const copy = cell.cloneNode(true);
  copy.querySelectorAll("pre, code, mjx-container").forEach((part) => part.remove());
  copy.querySelectorAll("span").forEach((span) => span.textContent === "$" && span.remove());
  return copy.textContent;
}).join("\\n")"""


def test_the_kernel_has_the_locked_versions_and_no_sphinx(image):
    _, env = image
    report = "import importlib.metadata as m\nfor d in m.distributions(): print(d.name, d.version)"
    lines = subprocess.check_output(["python", "-c", report], env=env, text=True).splitlines()
    installed = {(canonicalize_name(name), version) for name, version in map(str.split, lines)}
    locked = tomllib.loads((ROOT / "uv.lock").read_text(encoding="utf-8"))["package"]
    unlocked = installed - {(package["name"], package["version"]) for package in locked}
    assert {name for name, _ in unlocked} <= {"pip", "setuptools"}
    assert ("jupyterlab", "4.4.9") in installed
    names = {name for name, _ in installed}
    assert {"models-loss-estimation", "matplotlib"} <= names
    assert "sphinx" not in names


@pytest.fixture
def ran(browser, lab, launch):
    """A tab in which the chapter has been opened and all its cells run."""
    address, token = lab
    with open_tab(browser, address, viewport={"width": 1280, "height": 900}) as tab:
        page = tab.page
        page.set_default_timeout(5 * MINUTES)
        page.goto(f"{address}{launch.path}?reset&token={token}")
        kernel = f"window.jupyterapp && {NOTEBOOK}?.sessionContext?.session?.kernel"
        page.wait_for_function(f"({kernel})?.status === 'idle'")
        # JupyterLab draws only the cells in view, unless it is told to draw all.
        page.evaluate(
            f"""() => {{
              const notebook = {NOTEBOOK}.content;
              notebook.notebookConfig = {{...notebook.notebookConfig, windowingMode: "none"}};
            }}"""
        )
        page.evaluate("async () => { await jupyterapp.commands.execute('notebook:run-all-cells') }")
        yield tab
        page.evaluate(f"{NOTEBOOK}.sessionContext.shutdown()")


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_the_chapter_runs_and_is_drawn(site, chapter, launch, ran):
    page = ran.page
    on_site = BeautifulSoup((site / f"{chapter}.html").read_text(encoding="utf-8"), "html.parser")
    expect(page.locator(".jp-Notebook h1")).to_contain_text(f"{CHAPTERS.index(chapter) + 1}. ")
    assert page.evaluate(
        f"[...{NOTEBOOK}.model.cells].every((c) => c.type !== 'code' || c.executionCount)"
    )
    assert page.locator("[data-mime-type='application/vnd.jupyter.stderr']").all_inner_texts() == []

    displays = page.locator(".jp-MarkdownCell mjx-container[display=true]")
    expect(displays).to_have_count(len(on_site.select("main div.math")), timeout=MINUTES)
    expect(page.locator("mjx-merror")).to_have_count(0)
    prose = page.evaluate(PROSE)
    assert not RAW_MYST.findall(prose)
    assert not re.findall(r".{,20}(?:\$|\\[a-z]+|\*\*|\]\(|</?\w+>).{,20}", prose)
    for heading in on_site.select(".statement-title .caption-number"):
        expect(page.locator("blockquote strong", has_text=heading.get_text()).first).to_be_visible()

    root = on_site.find("link", rel="canonical")["href"].removesuffix(f"{chapter}.html")
    links = page.locator(".jp-RenderedMarkdown a:not(.jp-InternalAnchorLink)")
    addresses = links.evaluate_all("(links) => links.map((a) => a.getAttribute('href') ?? '')")
    assert all(address.startswith("https://") for address in addresses)
    within = [a.removeprefix(root).split("#")[0] for a in addresses if a.startswith(root)]
    assert within
    assert [path for path in within if not (site / path).exists()] == []

    pictures = page.locator(".jp-OutputArea .figure-panels, .jp-OutputArea .js-plotly-plot")
    expect(pictures).to_have_count(
        len(on_site.select("figure.book-figure:not(.solution *)")), timeout=MINUTES
    )
    assert all(picture.bounding_box()["height"] > 50 for picture in pictures.all())
    sliders = page.locator("book-slider")
    expect(sliders).to_have_count(len(on_site.select("book-slider:not(.solution *)")))
    for slider in sliders.all():
        panels, control = slider.locator(".figure-panels"), slider.get_by_role("slider").first
        control.press("Home")
        before = panels.inner_html()
        control.press("End")
        assert panels.inner_html() != before
        # JupyterLab has its own uses for the arrows.
        control.press("Home")
        control.press("ArrowRight")
        expect(control).to_have_value("1")
        expect(control).to_be_focused()
    replies = page.locator(".jp-OutputArea .jp-RenderedMarkdown", has_text="...")
    assert replies.count() >= len(on_site.select("book-question, .coding"))

    assert ran.errors == []
    assert ran.outside == []
