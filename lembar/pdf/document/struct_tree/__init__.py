"""The structure tree, which screen readers follow: ISO 32000, 14.7."""
