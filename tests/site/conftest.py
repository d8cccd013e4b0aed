"""The built site's address, and its pages as _toc.yml lists them."""

import pytest
from support.toc import CHAPTERS, PAGES


def short(name):
    return name.removeprefix("book/")


@pytest.fixture(scope="session")
def address(site, serve):
    return serve(site)


@pytest.fixture(scope="module", params=[*PAGES, "search"], ids=short)
def page_file(request):
    """Each page's path within the site."""
    return f"{request.param}.html"


@pytest.fixture(params=CHAPTERS, ids=short)
def chapter_file(request):
    """Each chapter's path within the site."""
    return f"{request.param}.html"
