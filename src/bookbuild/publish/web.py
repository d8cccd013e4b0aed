"""One request, with a passing failure told apart from a lasting one."""

from typing import Any

import requests

from . import UnavailableError

TIMEOUT = 120  # seconds of silence


def ask(session: requests.Session, method: str, url: str, **options: Any) -> requests.Response:
    """Return the server's answer, unless it is down, overloaded or limiting our rate."""
    try:
        response = session.request(method, url, timeout=TIMEOUT, **options)
    except requests.RequestException as error:
        raise UnavailableError(f"{url} did not answer: {error}") from None
    limited = response.headers.get("x-ratelimit-remaining") == "0" and not response.ok
    if response.status_code >= 500 or response.status_code == 429 or limited:
        raise UnavailableError(f"{url} answered {response.status_code}")
    return response
