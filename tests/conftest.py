"""Fixtures and settings for the whole suite. Their workings are in support/."""

import os
from contextlib import ExitStack
from pathlib import Path

import pytest
from hypothesis import settings
from support import ROOT
from support.books import Book
from support.browser import NoBrowserError, chromium, open_tab
from support.server import served

os.environ["WHOLE_BOOK"] = "1"  # Tiny books share a fork's settings, but not its cuts.

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=50)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--binder", action="store_true", help="also run tests/binder (slow)")


def pytest_ignore_collect(collection_path, config):
    if collection_path == ROOT / "tests/binder" and not config.getoption("--binder"):
        return True
    return None


@pytest.fixture(scope="session")
def tiny_book(tmp_path_factory):
    """``tiny_book({name: text})`` writes a new book, ready for ``.build()``."""
    return lambda pages: Book(tmp_path_factory.mktemp("book"), pages)


@pytest.fixture(scope="session")
def site():
    """The folder of the built book."""
    folder = Path(os.environ.get("BOOK_HTML", ROOT / "_build/html"))
    if not (folder / "index.html").exists():
        pytest.fail(f"There is no built site in {folder}. Run: make book", pytrace=False)
    return folder


@pytest.fixture(scope="session")
def serve():
    """``serve(folder)`` gives the address at which the folder is served, under a sub-path."""
    with ExitStack() as servers:
        yield lambda folder: servers.enter_context(served(folder))


@pytest.fixture(scope="session")
def browser():
    try:
        with chromium() as started:
            yield started
    except NoBrowserError as error:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(str(error))


@pytest.fixture
def visit(browser):
    """``visit(address, **context_options)`` loads a page in a new tab, and gives the tab."""
    with ExitStack() as tabs:

        def load(address, **options):
            tab = tabs.enter_context(open_tab(browser, address, **options))
            tab.page.goto(address)
            return tab

        yield load
