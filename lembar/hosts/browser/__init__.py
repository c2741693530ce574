"""The Python half of the browser's worker."""
