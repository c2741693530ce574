"""Naming a part by its pages."""

from collections.abc import Sequence


def pages_suffix(indices: Sequence[int], page_count: int) -> str:
    """Such as `pages-08-12`. The zeros keep the parts in order wherever names are sorted."""
    first, last = (f"{index + 1:0{len(str(page_count))}}" for index in (indices[0], indices[-1]))
    return f"page-{first}" if len(indices) == 1 else f"pages-{first}-{last}"
