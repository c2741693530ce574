"""Finding what a misspelt name was meant to be."""

from collections.abc import Iterable


def nearest_name(typed: str, known: Iterable[str]) -> str | None:
    """None if no name is much like it."""
    from difflib import get_close_matches

    return next(iter(get_close_matches(typed.casefold(), list(known), n=1)), None)
