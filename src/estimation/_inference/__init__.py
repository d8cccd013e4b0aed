"""What stands behind cross-validation, the bootstrap and intervals: see docs/intervals.md."""
