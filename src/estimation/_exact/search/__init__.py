"""Minimize a loss that has no solver of its own, from its values alone if need be."""
