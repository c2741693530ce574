"""PDF/A-2b and PDF/A-3b. Clause numbers here are those of ISO 19005-2."""
