"""Lembar in a process of one's own: the Python API, and the twins of the browser's services."""
