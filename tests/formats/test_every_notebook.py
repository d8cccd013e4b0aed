"""The notebooks of the built book."""

import re
from functools import cache
from pathlib import PurePosixPath
from urllib.parse import urldefrag

import nbformat
import pytest
from bs4 import BeautifulSoup
from formats.markup import RAW_MYST
from formats.reader import run
from support.toc import CHAPTERS

pytestmark = pytest.mark.parametrize("chapter", CHAPTERS)


@cache
def parsed(file):
    return BeautifulSoup(file.read_text(encoding="utf-8"), "html.parser")


@pytest.fixture
def notebook(site, chapter):
    notebook = nbformat.read(site / f"notebooks/{PurePosixPath(chapter).name}.ipynb", as_version=4)
    nbformat.validate(notebook)
    return notebook


@pytest.fixture
def text(notebook):
    return "\n\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")


def test_it_has_every_result_and_exercise_and_no_raw_markup(site, chapter, text):
    assert not RAW_MYST.findall(text)
    on_the_page = parsed(site / f"{chapter}.html").select(".statement-title .caption-number")
    headings = re.findall(r"^> \*\*\[?(\w+ \d+\.\d+)", text, re.MULTILINE)
    assert headings == [heading.get_text() for heading in on_the_page]


def test_its_links_lead_somewhere(site, chapter, text):
    canonical = parsed(site / f"{chapter}.html").find("link", rel="canonical")["href"]
    root = canonical.removesuffix(f"{chapter}.html")
    links = re.findall(r"\]\(<(.*?)>\)", text)
    assert canonical in links
    assert all(link.startswith(("https://", "http://")) for link in links)
    for path, anchor in (urldefrag(x.removeprefix(root)) for x in links if x.startswith(root)):
        file = site / (f"{path}index.html" if path.endswith("/") else path)
        assert file.is_file()
        assert not anchor or parsed(file).find(id=anchor), f"{path}#{anchor}"


def test_it_runs_offline_in_an_empty_folder(notebook, tmp_path):
    outputs = run(notebook, tmp_path)
    assert outputs
    # An error in a solution's captured cell does not stop the run.
    assert [out for out in outputs if "traceback" in out or out.get("name") == "stderr"] == []
