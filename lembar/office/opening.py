"""Opens an Office file as the ZIP archive that it is, or says why it cannot be used."""

import zipfile
from pathlib import Path

from lembar.base.errors import DamagedFile, LembarError, Refusal, TooLarge
from lembar.base.files import InputFile
from lembar.base.messages import _

MAX_UNPACKED_BYTES = 500_000_000
MAX_XML_BYTES = 100_000_000
"""Markup takes many times its size once it is parsed. Pictures do not."""
MAX_PARTS = 20_000

_COMPOUND_FILE = bytes.fromhex("d0cf11e0a1b11ae1")
_ENCRYPTED_STREAM = "EncryptedPackage".encode("utf-16-le")
_ENCRYPTED_MEMBER = 1


def is_office_file(file: InputFile) -> bool:
    """Of any age, by its first bytes."""
    return _head(file).startswith((b"PK\x03\x04", _COMPOUND_FILE))


def open_package(file: InputFile) -> zipfile.ZipFile:
    if _head(file) == _COMPOUND_FILE:
        raise _locked() if _ENCRYPTED_STREAM in file.read() else unsupported_format()
    if _head(file).startswith(b"{\\rtf"):
        raise unsupported_format()
    try:
        package = zipfile.ZipFile(file.path)
    except (zipfile.BadZipFile, OSError, ValueError, NotImplementedError):
        raise damaged_package() from None
    if problem := _problem_with(package.infolist()):
        package.close()
        raise problem
    return package


def damaged_package() -> DamagedFile:
    return DamagedFile(
        _(
            "This Office file is damaged or was cut short. Open it in Office and save it again, "
            "or get another copy."
        )
    )


def unsupported_format() -> Refusal:
    return Refusal(
        "unsupported_format",
        _(
            "This file is in an old or another format, such as .doc, .xls, .ppt or .odt. Open it "
            "in Office or LibreOffice, and save it as .docx, .xlsx or .pptx."
        ),
    )


def _problem_with(parts: list[zipfile.ZipInfo]) -> LembarError | None:
    markup = sum(it.file_size for it in parts if it.filename.lower().endswith((".xml", ".rels")))
    whole = sum(it.file_size for it in parts)
    if whole > MAX_UNPACKED_BYTES or markup > MAX_XML_BYTES or len(parts) > MAX_PARTS:
        return TooLarge(
            _(
                "An Office file may unpack to at most {whole} MB in {parts} parts, of which "
                "{markup} MB are text and cells. Save this one as several smaller files.",
                whole=MAX_UNPACKED_BYTES // 1_000_000,
                parts=MAX_PARTS,
                markup=MAX_XML_BYTES // 1_000_000,
            )
        )
    if any(it.flag_bits & _ENCRYPTED_MEMBER for it in parts):
        return _locked()
    if not any(it.filename.lower() == "[content_types].xml" for it in parts):
        return unsupported_format()
    return None


def _locked() -> Refusal:
    return Refusal(
        "office_password",
        _(
            "This Office file has a password. Open it in Office, save a copy without the "
            "password, and use that."
        ),
    )


def _head(file: InputFile) -> bytes:
    with Path(file.path).open("rb") as stream:
        return stream.read(len(_COMPOUND_FILE))
