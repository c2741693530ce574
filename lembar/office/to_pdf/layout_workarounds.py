"""Edits to a copy of a Word file, which steer the layout library round its faults."""

import re
from collections.abc import Iterator

from lembar.office.to_pdf.package import PackageReader

_LATEST_RULES = re.compile(rb'<w:compatSetting (?=[^>]*"compatibilityMode")[^>]*"15"')
_NOTE_NUMBERED_0 = re.compile(rb'(<w:(?:foot|end)note(?:Reference)? (?![^>]*w:type=)[^>]*w:id=)"0"')
_UNUSED_NOTE_NUMBER = b'"999999"'


def copies_to_try(package: PackageReader, original: bytes) -> Iterator[bytes]:
    """A later one is only made if the one before it could not be laid out."""
    has_note_0 = package.format == "docx" and _NOTE_NUMBERED_0.search(package.read(package.main))
    yield package.rewritten(_renumbered) if has_note_0 or package.is_edited else original
    if _LATEST_RULES.search(package.read("word/settings.xml")):
        yield package.rewritten(lambda name, part: _by_older_rules(_renumbered(name, part)))


def _renumbered(name: str, part: bytes) -> bytes:
    """Google Docs counts notes from 0, and the library takes that one for a separator."""
    is_renumbered = name.endswith(".xml")
    return _NOTE_NUMBERED_0.sub(rb"\1" + _UNUSED_NOTE_NUMBER, part) if is_renumbered else part


def _by_older_rules(part: bytes) -> bytes:
    """By Word 2013's rules the library fails on some footnotes in columns. By 2010's it copes."""
    return _LATEST_RULES.sub(lambda setting: setting[0].replace(b'"15"', b'"14"'), part)
