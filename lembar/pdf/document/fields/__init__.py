"""Interactive forms: ISO 32000, 12.7."""
