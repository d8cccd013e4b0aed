"""What the tests share: tiny books, a server on loopback and a browser that stays there."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
