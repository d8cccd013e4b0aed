"""The checkout that this package runs from."""

from pathlib import Path

SOURCE = Path(__file__).resolve().parents[1]
NODE_MODULES = SOURCE.parent / "node_modules"
