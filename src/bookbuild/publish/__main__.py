"""The last step of `make site` and of `make edition`."""

import argparse
import os
import sys
from pathlib import Path

from requests import RequestException

from bookbuild.citations import manifest

from . import PublishError
from .editions import assemble, freeze
from .github import GitHub

COMMANDS = {"site": assemble, "freeze": freeze}


def main() -> None:
    """Run a command on a built site, and exit with its reason if it fails."""
    parser = argparse.ArgumentParser(prog="python -m bookbuild.publish")
    parser.add_argument(
        "command",
        choices=COMMANDS,
        help="site: add every edition to the site; freeze: attach the site to its release",
    )
    parser.add_argument("folder", type=Path, help="the built site, such as _build/html")
    arguments = parser.parse_args()
    if not (arguments.folder / manifest.FILE).exists():
        parser.error(f"there is no built site in {arguments.folder}")
    try:
        print(COMMANDS[arguments.command](arguments.folder, GitHub(os.environ)))
    except (PublishError, RequestException) as error:
        sys.exit(f"Nothing was published: {error}")


if __name__ == "__main__":
    main()
