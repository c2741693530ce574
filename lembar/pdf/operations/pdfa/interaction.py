"""Annotations (6.3), forms (6.4) and actions (6.5)."""

from lembar.base.errors import Notice
from lembar.base.messages import _
from lembar.pdf.document.annotations.entries import (
    AnnotationFlag,
    annotations_of,
    has_flag,
    normal_appearance,
    subtype_of,
)
from lembar.pdf.document.annotations.removal import remove_annotations
from lembar.pdf.document.document import Document
from lembar.pdf.document.fields.tree import field_tree, form_of
from lembar.pdf.document.struct_tree.annotation_tags import AnnotationTags
from lembar.pdf.document.xfa import remove_xfa
from lembar.pdf.graphics.appearances.widgets import complete_appearances
from lembar.pdf.graphics.flattener import AnnotationFlattener
from lembar.pdf.graphics.text import MissingGlyphs
from lembar.pdf.operations.flattening import HIDDEN_REMOVED, NOW_PRINTED
from lembar.pdf.operations.pdfa.refusal import cannot_conform
from lembar.pdf.operations.sanitizing.actions import remove_actions
from lembar.pdf.syntax.objects import (
    Dictionary,
    Name,
    Stream,
    as_dict,
    as_int,
    as_name,
    dicts_in,
    inherited,
    put,
    shallow_copy,
)

_PERMITTED_ANNOTATIONS = frozenset(
    [
        "/Text",
        "/Link",
        "/FreeText",
        "/Line",
        "/Square",
        "/Circle",
        "/Polygon",
        "/PolyLine",
        "/Highlight",
        "/Underline",
        "/Squiggly",
        "/StrikeOut",
        "/Stamp",
        "/Caret",
        "/Ink",
        "/Popup",
        "/FileAttachment",
        "/Widget",
        "/PrinterMark",
        "/TrapNet",
        "/Watermark",
        "/Redact",
    ]
)
_PERMITTED_ACTIONS = frozenset(["/GoTo", "/GoToR", "/GoToE", "/Thread", "/URI", "/SubmitForm"])
_PERMITTED_NAMED = frozenset(("/NextPage", "/PrevPage", "/FirstPage", "/LastPage"))
_INVISIBLE_FLAG, _TOGGLE_NO_VIEW_FLAG = 1, 256
_HIDING_FLAGS = (
    _INVISIBLE_FLAG
    | AnnotationFlag.HIDDEN.value
    | AnnotationFlag.NO_VIEW.value
    | _TOGGLE_NO_VIEW_FLAG
)

ACTIONS_REMOVED = Notice(
    "actions_removed",
    _("Scripts and other actions that PDF/A forbids were removed. Form buttons now do nothing."),
)
MEDIA_REMOVED = Notice(
    "media_removed", _("Sound, video and 3D models were removed. Their still pictures stay.")
)


def conform_interaction(document: Document) -> None:
    remove_xfa(document)
    _remove_forbidden_annotations(document)
    _remove_forbidden_actions(document)
    try:
        complete_appearances(document)
    except MissingGlyphs as refusal:
        cause = _("A field or a comment holds characters that no font here has. Remove them.")
        raise cannot_conform(cause, refusal.detail) from refusal
    for annotation in annotations_of(document):
        _conform_flags(document, annotation)
        _conform_appearance(document, annotation)
    _keep_fonts_for_typing(document)


def _remove_forbidden_annotations(document: Document) -> None:
    tags = AnnotationTags(document)
    flattener = AnnotationFlattener(document, tags)
    forbidden = []
    for page in document.pages:
        media = [
            it
            for it in dicts_in(page.get("/Annots"))
            if subtype_of(it) not in _PERMITTED_ANNOTATIONS
        ]
        flattener.flatten(page, media)
        forbidden += media
    tags.save()
    if forbidden:
        document.notify(MEDIA_REMOVED)
    for annotation in annotations_of(document):
        if (
            has_flag(annotation, AnnotationFlag.HIDDEN | AnnotationFlag.NO_VIEW)
            and subtype_of(annotation) != "/Popup"
        ):
            document.notify(HIDDEN_REMOVED)
            forbidden.append(annotation)
    remove_annotations(document, forbidden)


def _remove_forbidden_actions(document: Document) -> None:
    annotations, form = annotations_of(document), form_of(document)
    fields = [field for field, _parent in field_tree(form)]
    fields += [it for it in annotations if subtype_of(it) == "/Widget"]
    removed = [field.pop("/A", None) for field in fields]
    removed += [
        holder.pop("/AA", None)
        for holder in (document.catalog, *document.pages, *fields, *annotations)
    ]
    removed.append(as_dict(document.catalog.get("/Names")).pop("/JavaScript", None))
    put(form, {"/CO": None})
    forbidden = _forbidden_actions(document)
    if forbidden:
        remove_actions(document, lambda action: id(action) in forbidden)
    if forbidden or any(map(as_dict, removed)):
        document.notify(ACTIONS_REMOVED)


def _forbidden_actions(document: Document) -> set[int]:
    """Found from where actions are run, as tags have an `/A` and an `/S` too."""
    holders, seen = annotations_of(document), set()
    pending = dicts_in(as_dict(document.catalog.get("/Outlines")).get("/First"))
    while pending:
        if id(item := pending.pop()) not in seen:
            seen.add(id(item))
            holders.append(item)
            pending += [*dicts_in(item.get("/First")), *dicts_in(item.get("/Next"))]
    pending = [as_dict(holder.get("/A")) for holder in holders]
    pending.append(as_dict(document.catalog.get("/OpenAction")))
    forbidden = set()
    while pending:
        if (action := pending.pop()) and id(action) not in seen:
            seen.add(id(action))
            pending += dicts_in(action.get("/Next"))
            kind = as_name(action.get("/S"))
            turns_page = kind == "/Named" and as_name(action.get("/N")) in _PERMITTED_NAMED
            if kind not in _PERMITTED_ACTIONS and not turns_page:
                forbidden.add(id(action))
    return forbidden


def _conform_flags(document: Document, annotation: Dictionary) -> None:
    if subtype_of(annotation) == "/Popup":
        put(annotation, {"/F": None})
        return
    if normal_appearance(annotation) is not None and not has_flag(annotation, AnnotationFlag.PRINT):
        document.notify(NOW_PRINTED)
    put(
        annotation,
        {"/F": as_int(annotation.get("/F")) & ~_HIDING_FLAGS | AnnotationFlag.PRINT.value},
    )


def _conform_appearance(document: Document, annotation: Dictionary) -> None:
    """Only the normal one, which for a button is one for each state."""
    shown, states = normal_appearance(annotation), as_dict(as_dict(annotation.get("/AP")).get("/N"))
    if shown is None and subtype_of(annotation) in ("/Link", "/Popup"):
        put(annotation, {"/AP": None})
        return
    is_button = subtype_of(annotation) == "/Widget" and inherited(annotation, "/FT") == "/Btn"
    has_states = not isinstance(states, Stream) and any(
        isinstance(as_dict(it), Stream) for it in states.values()
    )
    if is_button and has_states:
        put(annotation, {"/AP": {"/N": states}})
        return
    blank = {"/Subtype": Name.Form, "/BBox": [0, 0, 1, 1]}
    normal = document.add_stream(b"", blank) if shown is None else document.add(shown)
    if is_button:
        state = Name(as_name(annotation.get("/AS")) or "/Off")
        put(annotation, {"/AP": {"/N": {state: normal}}, "/AS": state})
    else:
        put(annotation, {"/AP": {"/N": normal}, "/AS": None})


def _keep_fonts_for_typing(document: Document) -> None:
    """The fonts of appearances may be cut down to the letters in use, but a form's must not be."""
    form = form_of(document)
    if fonts := as_dict(as_dict(form.get("/DR")).get("/Font")):
        copies = {name: document.add(shallow_copy(as_dict(it))) for name, it in fonts.items()}
        put(form, {"/DR": {**as_dict(form["/DR"]), "/Font": copies}})
