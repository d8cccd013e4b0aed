"""The steps of publishing, which `make site`, `make edition` and the workflows run."""

import argparse
import json
import os
import sys
from pathlib import Path

from bookbuild.citations import manifest

from . import PublishError
from .deploy import confirm, require_newest
from .editions import assemble, freeze
from .github import GitHub


def built_site(name: str) -> Path:
    """Return the folder of a built site."""
    if not Path(name, manifest.FILE).exists():
        raise argparse.ArgumentTypeError(f"there is no built site in {name}")
    return Path(name)


def main() -> None:
    """Run a command, and exit with its reason if it fails."""
    parser = argparse.ArgumentParser(prog="python -m bookbuild.publish")
    commands = parser.add_subparsers(required=True)

    command = commands.add_parser("site", help="add every edition to the built site")
    command.add_argument("folder", type=built_site)
    command.set_defaults(run=lambda given: assemble(given.folder, GitHub(os.environ)))

    command = commands.add_parser("freeze", help="attach the built site to its release")
    command.add_argument("folder", type=built_site)
    command.set_defaults(run=lambda given: freeze(given.folder, GitHub(os.environ)))

    command = commands.add_parser("newest", help="fail unless the commit is its branch's newest")
    command.add_argument("branch")
    command.add_argument("commit")
    command.set_defaults(
        run=lambda given: require_newest(GitHub(os.environ), given.branch, given.commit)
    )

    command = commands.add_parser("confirm", help="wait for the live site to list these editions")
    command.add_argument("site")
    command.add_argument("editions", type=json.loads, help="the text of v/editions.json")
    command.set_defaults(run=lambda given: confirm(given.site, given.editions))

    given = parser.parse_args()
    try:
        print(given.run(given))
    except PublishError as error:
        sys.exit(f"Nothing was published: {error}")


if __name__ == "__main__":
    main()
