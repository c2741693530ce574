"""Naming a part by its pages."""

from collections.abc import Sequence

from lembar.base.messages import _


def pages_suffix(indices: Sequence[int], page_count: int, *, among_longer: bool = False) -> str:
    """Such as `pages-08-12`. The zeros keep the parts in order wherever names are sorted."""
    first, last = (f"{index + 1:0{len(str(page_count))}}" for index in (indices[0], indices[-1]))
    # Beside longer parts it takes their word, as "page-9" would sort before "pages-1-8".
    word = _("pages") if len(indices) > 1 or among_longer else _("page")
    return "-".join([word.translated(), first, last][: 2 + (len(indices) > 1)])
