"""Appearance streams for annotations and fields: ISO 32000, 12.5.5."""
