"""Imposition and resizing: page content moves, with all that is placed on it or points at it."""
