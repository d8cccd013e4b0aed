"""The labels that the solvers read."""

from estimation._tables.columns import Columns as Columns
