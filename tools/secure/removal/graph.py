"""Looking at everything in a document, and cutting every way to an object."""

from collections.abc import Iterable, Iterator, Mapping, Set
from typing import Any

from pypdf.generic import DictionaryObject, NullObject

from tools.core.document import Document
from tools.core.objects import build, resolve

# In these arrays a thing's place is its meaning.
_POSITIONAL_KEYS = ("/Nums", "/Names")


def containers(document: Document, without: Set[str] = frozenset()) -> Iterator[tuple[str, Any]]:
    """Every dictionary and array that would be saved, once, with the key that it was found under.

    What is under the keys `without` is left out. What the caller removes is not followed.
    """
    kept_pages = set(map(id, document.pages))
    pending: list[tuple[str, Any]] = [("/Info", document.info), ("/Root", document.catalog)]
    pending += [("/Kids", page) for page in document.pages]
    seen: dict[int, Any] = {}
    while pending:
        key, value = pending.pop()
        value = resolve(value)
        if not isinstance(value, dict | list) or id(value) in seen:
            continue
        seen[id(value)] = value
        if id(value) not in kept_pages and _is_of_page_tree(document, value):
            continue
        yield key, value
        if isinstance(value, dict):
            pending += [entry for entry in value.items() if entry[0] not in without]
        else:
            pending += [(key, item) for item in value]


def dictionaries(document: Document) -> Iterator[DictionaryObject]:
    return (value for _key, value in containers(document) if isinstance(value, DictionaryObject))


def replace_everywhere(document: Document, replacements: Mapping[int, object]) -> None:
    """By the `id` of what is replaced. None removes it."""
    if not replacements:
        return
    for key, container in containers(document):
        places = container.items() if isinstance(container, dict) else enumerate(container)
        found = [(at, id(resolve(item))) for at, item in places]
        for at, replaced in reversed([one for one in found if one[1] in replacements]):
            if replacements[replaced] is not None:
                container[at] = build(replacements[replaced])
            elif isinstance(container, list) and key in _POSITIONAL_KEYS:
                container[at] = NullObject()
            else:
                del container[at]


def remove_everywhere(document: Document, removed: Iterable[object]) -> None:
    replace_everywhere(document, dict.fromkeys(map(id, removed)))


def _is_of_page_tree(document: Document, value: object) -> bool:
    """The writer makes a new tree, with the document's pages alone."""
    reference = getattr(value, "indirect_reference", None)
    return reference is not None and reference.idnum in document.store.page_tree
