"""What is checked just before a deploy to Pages, and just after."""

import time

import requests

from . import PublishError, UnavailableError
from .github import GitHub
from .web import ask

SERVED = "v/editions.json"
TRIES, PAUSE = 21, 30  # Pages lets a file be cached for ten minutes.


def require_newest(github: GitHub, branch: str, commit: str) -> str:
    """Refuse a commit that is no longer its branch's newest, as when an old run is run again."""
    if (head := github.head(branch)) != commit:
        raise PublishError(
            f"this run built {commit[:10]}, but {branch} is now at {head[:10]}. "
            "If no later run is under way, start a new run of Publish"
        )
    return f"{commit[:10]} is the newest commit of {branch}."


def served_editions(site: str) -> list[str]:
    """Ask the live site for its editions: it alone remembers a release that was deleted."""
    response = ask(requests.Session(), "GET", site + SERVED)
    if response.status_code == requests.codes.not_found:
        return []
    try:
        response.raise_for_status()
        return list(response.json())
    except requests.RequestException as error:
        raise PublishError(f"cannot read the live site's {response.url}: {error}") from None


def confirm(site: str, editions: list[str]) -> str:
    """Wait until the live site lists these editions. Pages can report a deploy that it dropped."""
    for attempt in range(TRIES):
        time.sleep(PAUSE if attempt else 0)
        try:
            if (served := served_editions(site.rstrip("/") + "/")) == editions:
                return f"The live site lists these editions: {', '.join(editions) or 'none'}."
        except UnavailableError:
            if attempt == TRIES - 1:
                raise
    raise PublishError(
        f"the live site lists the editions {served}, where this run deployed {editions}. Pages can "
        "ignore a commit that it has deployed before, so push a new one: git commit --allow-empty"
    )
