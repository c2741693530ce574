"""Annotations: ISO 32000, 12.5."""
