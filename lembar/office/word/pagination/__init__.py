"""Lays planned pages out as one document, in which each still begins a page."""
