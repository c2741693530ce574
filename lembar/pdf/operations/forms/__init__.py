"""Filling in forms."""
