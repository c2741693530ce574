"""Cutting one document into several."""
