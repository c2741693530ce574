"""The kinds of file that Lembar knows. The browser gets this same table from the build."""

import re
from typing import Literal, NamedTuple

from lembar.base.messages import Message, _

FileKind = Literal["pdf", "image", "other"]
FileFamily = Literal["pdf", "image", "other", "office", "foreign", "text"]
"""What a tool may take: a kind, or those of the other files that can become a PDF.

A `foreign` one cannot: it is old, or another suite's. It is taken so that a refusal can say so.
"""
HEAD_BYTES = 1024


class Format(NamedTuple):
    name: str
    family: FileFamily
    label: Message
    extensions: tuple[str, ...]
    signature: str | None = None
    """Matches the head of such a file, read as Latin-1, in Python and in JavaScript."""

    @property
    def kind(self) -> FileKind:
        if self.family == "pdf":
            return "pdf"
        return "image" if self.family == "image" else "other"


def _named(name: str, family: FileFamily, label: Message, extensions: str) -> Format:
    return Format(name, family, label, tuple(extensions.split()))


def _image(name: str, extensions: str, signature: str) -> Format:
    return Format(name, "image", _("an image"), tuple(extensions.split()), f"^(?:{signature})")


FORMATS = (
    _image("jpeg", "jpg jpeg", r"\xff\xd8\xff"),
    _image("png", "png", r"\x89PNG"),
    _image("gif", "gif", r"GIF8[79]a"),
    _image("bmp", "bmp", r"BM....\0\0\0\0"),
    _image("webp", "webp", r"RIFF....WEBP"),
    _image("tiff", "tif tiff", r"II\*\0|MM\0\*"),
    _image("heif", "heic heif avif", r"....ftyp(?:hei|hev|mif1|msf1|avi)"),
    # Junk may come before the header, but a ZIP file with a PDF inside is no PDF.
    Format("pdf", "pdf", _("a PDF"), ("pdf",), r"^(?!PK\x03\x04).*%PDF-\d"),
    Format(
        "office",
        "office",
        _("an Office file"),
        (),
        r"^PK\x03\x04.{26}(?:\[Content_Types\]\.xml|_rels/|docProps/|word/|xl/|ppt/)",
    ),
    _named("document", "office", _("a word processor’s document"), "docx docm dotx"),
    _named("spreadsheet", "office", _("a spreadsheet"), "xlsx xlsm xltx"),
    _named("presentation", "office", _("a presentation"), "pptx pptm ppsx potx"),
    _named("other_document", "foreign", _("a word processor’s document"), "doc odt rtf pages"),
    _named("other_spreadsheet", "foreign", _("a spreadsheet"), "xls xlsb ods numbers"),
    _named("other_presentation", "foreign", _("a presentation"), "ppt pps odp key"),
    _named("csv", "text", _("a spreadsheet"), "csv tsv"),
    _named("markdown", "text", _("a text file"), "md markdown"),
    _named("text", "text", _("a text file"), "txt text log"),
    Format("archive", "other", _("an archive of files"), ("zip", "7z", "rar")),
)
UNKNOWN_FORMAT = Format("unknown", "other", _("a file of an unknown type"), ())


def format_of(data: bytes, name: str = "") -> Format:
    """From its first bytes, and from its name only where they say nothing."""
    head, extension = data[:HEAD_BYTES].decode("latin-1"), name.rpartition(".")[2].lower()
    signed = (it for it in FORMATS if it.signature and re.match(it.signature, head, re.DOTALL))
    named = (it for it in FORMATS if extension in it.extensions)
    return next(signed, None) or next(named, UNKNOWN_FORMAT)
