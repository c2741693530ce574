"""Opening a file that has a password. pypdf holds the algorithms."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from pypdf._encryption import Encryption, PasswordType
from pypdf.errors import PyPdfError
from pypdf.generic import ArrayObject, DictionaryObject, TextStringObject

from tools.core.aes import install_aes
from tools.core.messages import _
from tools.core.objects import as_array, as_bytes, as_dict, as_list, build, put, resolve, text
from tools.core.outcomes import PasswordNeeded, Problem, Refusal
from tools.core.streams import filters_of, new_stream, stream_data
from tools.core.syntax.parser import string_object

_XML = re.compile(rb"<\?xpacket|<\?xml|xmlns:")
_UNREADABLE = (AttributeError, LookupError, NotImplementedError, PyPdfError, TypeError, ValueError)


class Decryption:
    def __init__(self, trailer: DictionaryObject, password: str | None) -> None:
        install_aes()
        self.entries = as_dict(trailer.get("/Encrypt"))
        identifiers = as_array(trailer.get("/ID"))
        direct = build({key: resolve(value) for key, value in self.entries.items()})
        try:
            self._handler = Encryption.read(direct, as_bytes(next(iter(identifiers), None)))
            is_open = any(map(self._accepts, ["", *_spellings(password or "")]))
        except _UNREADABLE as error:
            raise Refusal(
                "unsupported_encryption",
                _(
                    "This file is locked by a certificate, by rights management or by damaged "
                    "encryption, not by a password. Ask its sender for an unprotected copy."
                ),
            ) from error
        if not is_open and password:
            raise PasswordNeeded(_("That password is wrong. Check it and type it again."))
        if not is_open:
            raise PasswordNeeded(_("This file is locked. Type its password on the page."))

    def _accepts(self, password: str | bytes) -> bool:
        return self._handler.verify(password) != PasswordType.NOT_DECRYPTED

    def with_plain_strings(self, value: Any, number: int, generation: int) -> Any:
        cipher = self._handler._make_crypt_filter(number, generation).str_crypt

        def decrypted(item: Any) -> Any:
            if isinstance(item, TextStringObject | bytes):
                return string_object(cipher.decrypt(as_bytes(item), strict=False))
            if isinstance(item, dict):
                return DictionaryObject({key: decrypted(entry) for key, entry in item.items()})
            return ArrayObject(map(decrypted, item)) if isinstance(item, list) else item

        return decrypted(value)

    def for_stream(
        self, entries: DictionaryObject, number: int, generation: int
    ) -> Callable[[bytes], bytes] | None:
        """What decrypts this stream's data, unless it is stored plain."""
        kind = entries.get("/Type")
        if _take_crypt_filter(entries) == "/Identity":
            return None
        if kind == "/XRef":
            return None
        ciphers = self._handler._make_crypt_filter(number, generation)
        cipher = ciphers.ef_crypt if kind == "/EmbeddedFile" else ciphers.stm_crypt
        if kind == "/Metadata" and not self._handler.encrypt_metadata:
            # Some programs spare only the document's own XMP, and others every packet.
            return lambda data: (
                data if _is_xml(data, entries) else cipher.decrypt(data, strict=False)
            )
        return lambda data: cipher.decrypt(data, strict=False)


def _is_xml(data: bytes, entries: DictionaryObject) -> bool:
    with suppress(Problem):
        packet = stream_data(new_stream(data, {"/Filter": entries.get("/Filter")}, compress=False))
        return _XML.search(packet.replace(b"\0", b"")) is not None
    return False


def _spellings(password: str) -> list[str | bytes]:
    """Programs disagree on how a password that is not ASCII becomes bytes."""
    if password.isascii():
        return [password] if password else []
    in_pdf_doc_encoding = as_bytes(text(password))
    encoded = [password.encode(encoding, "replace") for encoding in ("utf-8", "cp1252")]
    return [password, in_pdf_doc_encoding, *encoded]


def _take_crypt_filter(entries: DictionaryObject) -> str | None:
    """Removes a stream's own crypt filter, which means nothing once decrypted, and names it."""
    filters = filters_of(entries)
    if filters[:1] != ["/Crypt"]:
        return None
    own, *others = as_list(entries.get("/DecodeParms")) or [None]
    put(entries, {"/Filter": filters[1:] or None, "/DecodeParms": others or None})
    return str(as_dict(own).get("/Name", "/Identity"))
