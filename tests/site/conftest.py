"""The built site's address, and its pages as _toc.yml lists them."""

from functools import cache

import pytest
from bs4 import BeautifulSoup
from support import sample
from support.server import SUB_PATH, served
from support.toc import CHAPTERS, PAGES


def short(name):
    return name.removeprefix("book/")


@pytest.fixture(scope="session")
def address(site, read):
    """The site, under the path that it was built for."""
    with served(site, read("404.html").base["href"]) as root:
        yield root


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


@pytest.fixture(scope="session")
def built(tiny_book):
    """The sample book, which has withdrawn an edition."""
    book = tiny_book(sample.PAGES)
    book.write("register.txt", "edition v0.9 withdrawn: It was salty.\n")
    built = book.build(env={"BOOK_SITE": f"https://example.org{SUB_PATH}"})
    assert built.status == 0, built.log
    return built


@pytest.fixture(scope="session")
def folder(built, serve):
    """The address of the sample book's pages."""
    return serve(built.html) + "book/"
