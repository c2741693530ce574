"""Looking at everything in a document, and cutting every way to an object."""

from collections.abc import Iterable, Iterator, Mapping, Set
from typing import Any

from lembar.pdf.document.document import Document
from lembar.pdf.syntax.objects import Dictionary, Name, Reference, build, resolve

_CONTAINERS = (dict, list)
_SCALARS = frozenset((Name, int, float))
# In these arrays a thing's place is its meaning.
_POSITIONAL_KEYS = ("/Nums", "/Names")


def containers(document: Document, without: Set[str] = frozenset()) -> Iterator[tuple[str, Any]]:
    """Every dictionary and array that would be saved, once, with the key that it was found under.

    What is under the keys `without` is left out. What the caller removes is not followed.
    """
    pending: list[tuple[str, Any]] = [("/Info", document.info), ("/Root", document.catalog)]
    pending += [("/Kids", page) for page in document.pages]
    # The writer makes a new page tree. References to the pages need not be followed either.
    followed = set(document.store.page_tree)
    seen: dict[int, Any] = {}
    while pending:
        key, value = pending.pop()
        if type(value) is Reference:
            if value.number in followed:
                continue
            followed.add(value.number)
            value = resolve(value)
        if not isinstance(value, _CONTAINERS) or id(value) in seen:
            continue
        seen[id(value)] = value
        yield key, value
        if isinstance(value, dict):
            pending += [
                entry
                for entry in value.items()
                if type(entry[1]) not in _SCALARS and entry[0] not in without
            ]
        else:
            pending += [(key, item) for item in value if type(item) not in _SCALARS]


def dictionaries(document: Document) -> Iterator[Dictionary]:
    return (value for _key, value in containers(document) if isinstance(value, dict))  # type: ignore[misc]


def replace_everywhere(document: Document, replacements: Mapping[int, object]) -> None:
    """By the `id` of what is replaced. None removes it."""
    if not replacements:
        return
    for key, container in containers(document):
        places = container.items() if isinstance(container, dict) else enumerate(container)
        found = [(at, id(resolve(item))) for at, item in places if type(item) not in _SCALARS]
        for at, replaced in reversed([one for one in found if one[1] in replacements]):
            if replacements[replaced] is not None:
                container[at] = build(replacements[replaced])
            elif isinstance(container, list) and key in _POSITIONAL_KEYS:
                container[at] = None
            else:
                del container[at]


def remove_everywhere(document: Document, removed: Iterable[object]) -> None:
    replace_everywhere(document, dict.fromkeys(map(id, removed)))
