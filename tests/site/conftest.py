"""The built site's address, and its pages as _toc.yml lists them."""

from functools import cache

import pytest
from bs4 import BeautifulSoup
from support.toc import CHAPTERS, PAGES


def short(name):
    return name.removeprefix("book/")


@pytest.fixture(scope="session")
def address(site, serve):
    return serve(site)


@pytest.fixture(scope="module", params=[*PAGES, "search", "404"], ids=short)
def page_file(request):
    """Each page's path within the site."""
    return f"{request.param}.html"


@pytest.fixture(scope="session")
def read(site):
    """``read("book/mean.html")`` gives a built page, parsed once. Tests must not change it."""
    return cache(
        lambda file: BeautifulSoup((site / file).read_text(encoding="utf-8"), "html.parser")
    )


@pytest.fixture(params=CHAPTERS, ids=short)
def chapter_file(request):
    """Each chapter's path within the site."""
    return f"{request.param}.html"
