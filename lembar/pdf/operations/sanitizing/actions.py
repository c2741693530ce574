"""Removes scripts and external links. Both are actions (ISO 32000, 12.6), found anywhere."""

from collections.abc import Callable

from lembar.pdf.document.annotations.entries import annotations_of
from lembar.pdf.document.annotations.removal import remove_annotations
from lembar.pdf.document.document import Document
from lembar.pdf.document.fields.tree import form_of
from lembar.pdf.document.graph import containers, dictionaries, replace_everywhere
from lembar.pdf.document.xfa import remove_xfa
from lembar.pdf.syntax.objects import (
    Dictionary,
    Stream,
    as_dict,
    as_name,
    as_text,
    dicts_in,
    put,
    resolve,
)

_LEAD_OUTSIDE = ("/URI", "/GoToR", "/Launch", "/SubmitForm", "/ImportData")
_SCRIPT_SCHEMES = ("javascript:", "vbscript:", "data:")


def remove_scripts(document: Document) -> int:
    """JavaScript, actions that start a program, and XFA and rich media, which hold scripts."""
    players = [
        annotation
        for annotation in annotations_of(document)
        if annotation.get("/Subtype") == "/RichMedia"
    ]
    remove_annotations(document, players)
    found = len(players) + remove_xfa(document) + remove_actions(document, runs_code)
    put(as_dict(document.catalog.get("/Names")), {"/JavaScript": None})
    put(form_of(document), {"/CO": None})
    for entries in dictionaries(document):
        found += sum(
            entries.pop(key, None) is not None
            for key in ("/JS", "/OnInstantiate")
            if _holds_code(entries, key)
        )
    return found


def remove_external_links(document: Document) -> int:
    """Whatever opens, sends to or fetches from somewhere outside the file."""
    found = remove_actions(document, leads_outside)
    put(document.catalog, {"/URI": None})
    for entries in dictionaries(document):
        if isinstance(entries, Stream):
            outside = [key for key in ("/F", "/Ref", "/OPI") if _names_a_file(entries.get(key))]
            put(entries, dict.fromkeys(outside))
            found += len(outside)
        elif entries.get("/FS") == "/URL":
            entries.clear()
            found += 1
    return found


def remove_actions(document: Document, is_unwanted: Callable[[Dictionary], bool]) -> int:
    """The harmless actions that followed one still run. A link that is left with none goes."""
    unwanted = {id(action): action for action in dictionaries(document) if is_unwanted(action)}
    links = [
        annotation
        for annotation in annotations_of(document)
        if annotation.get("/Subtype") == "/Link" and id(resolve(annotation.get("/A"))) in unwanted
    ]
    replace_everywhere(
        document, {key: _wanted_successors(action, unwanted) for key, action in unwanted.items()}
    )
    remove_annotations(document, [link for link in links if not {"/A", "/Dest"} & link.keys()])
    for _key, entries in containers(document) if unwanted else ():
        if isinstance(entries, dict) and "/AA" in entries and not as_dict(entries.get("/AA")):
            del entries["/AA"]
    return len(unwanted)


def _wanted_successors(action: Dictionary, unwanted: dict[int, Dictionary]) -> object:
    """What takes its place: the actions to keep of its /Next chain, as one action."""
    wanted, pending, seen = [], [action], set()
    while pending:
        step = pending.pop()
        if id(step) not in unwanted:
            wanted.append(step)
        elif id(step) not in seen:
            seen.add(id(step))
            pending += reversed(dicts_in(step.get("/Next")))
    if len(wanted) < 2:
        return next(iter(wanted), None)
    return {**wanted[0], "/Next": [*dicts_in(wanted[0].get("/Next")), *wanted[1:]]}


def runs_code(action: Dictionary) -> bool:
    kind = as_name(action.get("/S"))
    address = "".join(as_text(action.get("/URI")).split()).lower()
    return kind in ("/JavaScript", "/Launch", "/RichMediaExecute") or (
        kind == "/URI" and address.startswith(_SCRIPT_SCHEMES)
    )


def _holds_code(entries: Dictionary, key: str) -> bool:
    """A font or an image may go by the same name among the resources."""
    value = resolve(entries.get(key))
    return bool(as_text(value)) or (isinstance(value, Stream) and "/Subtype" not in value)


def _names_a_file(value: object) -> bool:
    return bool(as_text(value) or as_dict(value))


def leads_outside(action: Dictionary) -> bool:
    kind = as_name(action.get("/S"))
    return kind in _LEAD_OUTSIDE or (kind in ("/GoToE", "/Thread") and "/F" in action)
