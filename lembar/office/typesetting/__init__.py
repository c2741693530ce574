"""Markdown, plain text and CSV as a tagged PDF."""
