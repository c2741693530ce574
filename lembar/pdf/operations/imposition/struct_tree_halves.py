"""Divides the structure tree's marked content between the halves of a page: ISO 32000, 14.7."""

from collections.abc import Iterator, Sequence
from typing import Any

from lembar.pdf.content.interpreter import ContentScope
from lembar.pdf.content.marked_content import mcid_and_texts
from lembar.pdf.content.operators import BEGINS_MARKED_CONTENT, FILLS, SHOWS_TEXT, STROKES
from lembar.pdf.content.tokenizer import Instruction
from lembar.pdf.document.document import Document, Page
from lembar.pdf.document.struct_tree.descriptions import DESCRIPTIONS
from lembar.pdf.syntax.objects import (
    Dictionary,
    Name,
    as_array,
    as_dict,
    as_int,
    as_list,
    dicts_in,
    put,
    resolve,
)
from lembar.pdf.syntax.trees import number_tree, read_number_tree

Content = tuple[int | None, int]
"""A form's key in the parent tree, which its copies share, or None for the page; and an MCID."""
Half = tuple[Page, dict[Content, Dictionary]]
"""With the page or the form that has each piece of its content."""

_PAINTS = FILLS | STROKES | {b"Do", b"BI", b"sh"}


def divide_tags(document: Document, pairs: Sequence[tuple[Page, Page]]) -> None:
    """The tags point at the first page of each pair so far."""
    root = as_dict(document.catalog.get("/StructTreeRoot"))
    if not root:
        return
    halves = {id(pair[0]): [(page, _content_of(page)) for page in pair] for pair in pairs}
    for element, page in _elements(root):
        kids = as_list(element.get("/K"))
        divided = [_divided(kid, page, halves) for kid in kids]
        if any(divided):
            new = (
                part for kid, parts in zip(kids, divided, strict=True) for part in parts or [kid]
            )
            put(element, {"/K": list(new)})
        if any(len(parts) > 1 for parts in divided):
            put(element, dict.fromkeys(DESCRIPTIONS))
    _divide_parent_tree(document, root, list(halves.values()))


def _content_of(page: Page) -> dict[Content, Dictionary]:
    found: dict[Content, Dictionary] = {}
    spans: list[tuple[Content, Dictionary] | None] = []
    for scope, instruction, _state in ContentScope.of(page).walk():
        if instruction.operator in BEGINS_MARKED_CONTENT:
            identifier, _texts = mcid_and_texts(instruction, scope)
            key = None if scope.owner is page else as_int(scope.owner.get("/StructParents"), -1)
            spans.append(None if identifier is None else ((key, identifier), scope.owner))
        elif instruction.operator == b"EMC":
            del spans[-1:]
        elif spans and _paints(instruction):
            found.update(filter(None, spans))
    return found


def _paints(instruction: Instruction) -> bool:
    if instruction.operator not in SHOWS_TEXT:
        return instruction.operator in _PAINTS
    shown = next(reversed(instruction.operands), None)
    return any(it and type(it) is bytes for it in (shown if isinstance(shown, list) else [shown]))


def _elements(root: Dictionary) -> Iterator[tuple[Dictionary, object]]:
    """Each with its page."""
    pending: list[tuple[Dictionary, object]] = [(root, None)]
    seen: set[int] = set()
    while pending:
        element, page = pending.pop()
        page = resolve(element.get("/Pg")) or page
        kids = [it for it in dicts_in(element.get("/K")) if "/S" in it and id(it) not in seen]
        seen.update(map(id, kids))
        pending += [(kid, page) for kid in kids]
        yield element, page


def _divided(kid: object, page: object, halves: dict[int, list[Half]]) -> list[dict[str, Any]]:
    """References to the content that a kid stood for. None if it is anything else."""
    reference = as_dict(kid)
    identifier, form = as_int(reference.get("/MCID", kid), -1), as_dict(reference.get("/Stm"))
    content = as_int(form.get("/StructParents"), -1) if form else None, identifier
    return [
        {"/Type": Name.MCR, "/Pg": half, "/MCID": identifier}
        | ({"/Stm": owners[content]} if form else {})
        for half, owners in halves.get(id(resolve(reference.get("/Pg")) or page), ())
        if content in owners
    ]


def _divide_parent_tree(document: Document, root: Dictionary, pairs: list[list[Half]]) -> None:
    parents = read_number_tree(root.get("/ParentTree"))
    free = max(as_int(root.get("/ParentTreeNextKey")), max(parents, default=-1) + 1)
    for (first, on_first), (second, on_second) in pairs:
        key = as_int(first.get("/StructParents"), -1)
        if key not in parents:
            continue
        owners = [((None, at), owner) for at, owner in enumerate(as_array(parents[key]))]
        parents[key] = [it if at in on_first or at not in on_second else None for at, it in owners]
        parents[free] = [it if at in on_second else None for at, it in owners]
        put(second, {"/StructParents": free})
        free += 1
    put(root, {"/ParentTree": document.add(number_tree(parents)), "/ParentTreeNextKey": free})
