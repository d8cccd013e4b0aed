"""Chromium, confined to one server on loopback."""

import os
import re
import shutil
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import Page, sync_playwright

# With no graphics card, Chromium would imitate one to put each frame together, at great cost.
ARGUMENTS = ["--disable-quic", "--disable-gpu-compositing"]


class NoBrowserError(Exception):
    """There is no Chromium to drive."""


def _launch(kind, **options):
    path = os.environ.get("CHROMIUM") or shutil.which("chromium") or kind.executable_path
    if not Path(path).is_file():
        raise NoBrowserError(
            "No Chromium found. Install your system's chromium package, set CHROMIUM to a "
            "browser's path, or run: .venv/bin/playwright install chromium"
        )
    return closing(kind.launch(executable_path=path, args=ARGUMENTS, **options))


@contextmanager
def chromium():
    """Start the Chromium that CHROMIUM names, or else the one on PATH, or else Playwright's."""
    with sync_playwright() as playwright, _launch(playwright.chromium) as browser:
        yield browser


def caching_pages(browser):
    """Start another Chromium, with the back/forward cache that Playwright turns off."""
    return _launch(browser.browser_type, ignore_default_args=["--disable-back-forward-cache"])


@dataclass
class Tab:
    """A page, and what has gone wrong on it so far."""

    page: Page
    outside: list[str] = field(default_factory=list)  # requests to other hosts, all aborted
    errors: list[str] = field(default_factory=list)  # console errors and uncaught exceptions
    missing: list[str] = field(default_factory=list)  # requests answered with an error status


@contextmanager
def open_tab(browser, address, **options):
    """A blank tab with an empty cache that can reach only the server of ``address``.

    ``options`` are those of Playwright's ``new_context``.
    """
    parts = urlsplit(address)
    if parts.hostname != "127.0.0.1":
        raise ValueError(f"{address} is not on loopback")
    with browser.new_context(**options) as context:
        tab = Tab(context.new_page())

        def refuse(route):
            tab.outside.append(route.request.url)
            route.abort()

        context.route(re.compile(f"^(?!{re.escape(f'http://{parts.netloc}/')})"), refuse)
        context.on("console", lambda m: m.type == "error" and tab.errors.append(m.text))
        context.on("weberror", lambda e: tab.errors.append(str(e.error)))
        context.on("response", lambda r: r.status >= 400 and tab.missing.append(r.url))
        yield tab


def transfers(page):
    """The bytes over the wire for each file that the page fetched, once the network is quiet."""
    page.wait_for_load_state("networkidle")
    return page.evaluate(
        """() => Object.fromEntries(
            ["navigation", "resource"].flatMap(type => performance.getEntriesByType(type))
                .map(entry => [entry.name, entry.transferSize]))"""
    )
