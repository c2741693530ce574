"""Moving the content of pages, together with everything that is placed on it or points at it."""
