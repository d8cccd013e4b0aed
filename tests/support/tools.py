"""Programs that some tests need."""

import os
import shutil

import pytest


def require(*programs, source):
    """Skip the test unless the programs are on PATH. Under CI, fail it."""
    if missing := [program for program in programs if not shutil.which(program)]:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop(f"No {' or '.join(missing)} found. Install {source}")
