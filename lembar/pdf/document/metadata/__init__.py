"""Metadata: the Info dictionary and XMP (ISO 32000, 14.3)."""
