"""Measure the package and the book beside their peers: ``python -m benchmarks [job ...]``."""
