"""A git history for a tiny book."""

import os
import subprocess


def commit_all(root, day):
    """Commit all that is in ``root`` on the given day, and return the commit's hash."""
    when = f"{day}T12:00:00+00:00"
    env = {**os.environ, "GIT_AUTHOR_DATE": when, "GIT_COMMITTER_DATE": when}
    settings = ("user.name=Test", "user.email=test@example.org", "commit.gpgSign=false")
    git = ["git", *(word for setting in settings for word in ("-c", setting))]
    for command in ("init", "add -- . :(exclude)_build", "commit --message=Test", "rev-parse HEAD"):
        done = subprocess.run(
            [*git, *command.split()], cwd=root, env=env, capture_output=True, text=True, check=True
        )
    return done.stdout.strip()
