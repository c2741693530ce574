"""The standard security handler (ISO 32000, 7.6.4) of a file that is being read."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from lembar.base.errors import LembarError, PasswordNeeded, Refusal
from lembar.base.messages import _
from lembar.pdf.syntax.objects import (
    Array,
    Dictionary,
    as_array,
    as_bytes,
    as_dict,
    as_int,
    as_list,
    put,
    text,
)
from lembar.pdf.syntax.pypdf_parts import as_pypdf, security
from lembar.pdf.syntax.serializer import Encrypt
from lembar.pdf.syntax.streams import filters_of, new_stream, stream_data

_XML = re.compile(rb"<\?xpacket|<\?xml|xmlns:")
_FIRST_VERSION_WITH_ONE_KEY = 5
"""Before it, each object's key derives from its number and from the file's ID."""


class Decryption:
    """It can also encrypt with the file's own key, so that what is saved has the same passwords."""

    def __init__(self, trailer: Dictionary, password: str | None) -> None:
        self.entries = as_dict(trailer.get("/Encrypt"))
        identifier = as_bytes(next(iter(as_array(trailer.get("/ID"))), None))
        try:
            self._handler = security().Encryption.read(as_pypdf(self.entries), identifier)
            self.needs_password = not self._handler.verify("")
            is_open = not self.needs_password or any(
                map(self._handler.verify, _spellings(password or ""))
            )
        except (LembarError, MemoryError):
            raise
        except Exception as error:  # pypdf turns a handler down with errors of every type.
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
        has_one_key = as_int(self.entries.get("/V")) >= _FIRST_VERSION_WITH_ONE_KEY
        self.identifier = None if has_one_key else identifier

    def with_plain_strings(self, value: Any, number: int, generation: int) -> Any:
        cipher = self._cipher(number, generation)

        def decrypted(item: Any) -> Any:
            if isinstance(item, bytes):
                return bytes(cipher.decrypt(item, strict=False))
            if isinstance(item, dict):
                spared = "/Contents" if "/ByteRange" in item else None
                return Dictionary({k: v if k == spared else decrypted(v) for k, v in item.items()})
            return Array(map(decrypted, item)) if isinstance(item, list) else item

        return decrypted(value)

    def for_stream(
        self, entries: Dictionary, number: int, generation: int
    ) -> Callable[[bytes], bytes] | None:
        """What decrypts this stream's data, unless it is stored plain."""
        if _take_crypt_filter(entries) == "/Identity" or entries.get("/Type") == "/XRef":
            return None
        cipher = self._cipher(number, generation, entries)
        if self._may_be_plain(entries):
            # Some programs spare only the document's own XMP, and others every packet.
            return lambda data: (
                data if _is_xml(data, entries) else cipher.decrypt(data, strict=False)
            )
        return lambda data: cipher.decrypt(data, strict=False)

    def encrypter(self, number: int, generation: int, stream: Dictionary | None = None) -> Encrypt:
        """For an object's strings, or for the data of its `stream`."""
        if stream is not None and self._may_be_plain(stream):
            return bytes
        encrypt: Encrypt = self._cipher(number, generation, stream).encrypt
        return encrypt

    def _may_be_plain(self, stream: Dictionary) -> bool:
        return stream.get("/Type") == "/Metadata" and not self._handler.encrypt_metadata

    def _cipher(self, number: int, generation: int, stream: Dictionary | None = None) -> Any:
        ciphers = self._handler._make_crypt_filter(number, generation)
        if stream is None:
            return ciphers.str_crypt
        return ciphers.ef_crypt if stream.get("/Type") == "/EmbeddedFile" else ciphers.stm_crypt


def _is_xml(data: bytes, entries: Dictionary) -> bool:
    with suppress(LembarError):
        packet = stream_data(new_stream(data, {"/Filter": entries.get("/Filter")}, compress=False))
        return _XML.search(packet.replace(b"\0", b"")) is not None
    return False


def _spellings(password: str) -> list[str | bytes]:
    """Programs disagree on how a password that is not ASCII becomes bytes."""
    if password.isascii():
        return [password] if password else []
    encoded = [password.encode(encoding, "replace") for encoding in ("utf-8", "cp1252")]
    return [password, text(password), *encoded]


def _take_crypt_filter(entries: Dictionary) -> str | None:
    """Removes a stream's own crypt filter, which means nothing once decrypted, and names it."""
    filters = filters_of(entries)
    if filters[:1] != ["/Crypt"]:
        return None
    own, *others = as_list(entries.get("/DecodeParms")) or [None]
    put(entries, {"/Filter": filters[1:] or None, "/DecodeParms": others or None})
    return str(as_dict(own).get("/Name", "/Identity"))
