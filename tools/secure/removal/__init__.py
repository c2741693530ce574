"""Taking things out of a document so that nothing of them stays. Redact and sanitize share it."""
