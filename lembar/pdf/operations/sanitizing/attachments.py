"""Removes embedded files (ISO 32000, 7.11.4): listed, annotated, or associated with an object."""

from lembar.pdf.document.annotations.entries import annotations_of
from lembar.pdf.document.annotations.removal import remove_annotations
from lembar.pdf.document.document import Document
from lembar.pdf.document.embedded_files import file_specifications, name_of
from lembar.pdf.document.graph import dictionaries, remove_everywhere
from lembar.pdf.operations.sanitizing.actions import remove_actions
from lembar.pdf.syntax.objects import as_dict, as_name, put

_CARRY_A_FILE = ("/FileAttachment", "/Sound", "/Movie", "/RichMedia", "/3D")


def remove_attachments(document: Document) -> list[str]:
    """Their names, which are empty for sounds and 3D models."""
    files = file_specifications(document)
    names = [name_of(file) for file in files]
    pinned = [
        annotation
        for annotation in annotations_of(document)
        if as_name(annotation.get("/Subtype")) in _CARRY_A_FILE
    ]
    names += [""] * sum(
        as_name(annotation.get("/Subtype")) in ("/Sound", "/3D") for annotation in pinned
    )
    remove_annotations(document, pinned)
    names += [""] * remove_actions(document, lambda action: as_name(action.get("/S")) == "/Sound")
    remove_actions(document, lambda action: as_name(action.get("/S")) == "/GoToE")
    put(as_dict(document.catalog.get("/Names")), {"/EmbeddedFiles": None})
    put(document.catalog, {"/Collection": None})
    if document.catalog.get("/PageMode") == "/UseAttachments":
        del document.catalog["/PageMode"]
    strays = [
        entries for entries in dictionaries(document) if entries.get("/Type") == "/EmbeddedFile"
    ]
    remove_everywhere(document, [*files, *strays])
    for entries in dictionaries(document):
        if "/AF" in entries and not as_dict(entries.get("/AF")):
            del entries["/AF"]
    return names
