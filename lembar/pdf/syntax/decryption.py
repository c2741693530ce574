"""The standard security handler (ISO 32000, 7.6.4) of a file that is being read."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from lembar.base.errors import LembarError, PasswordNeeded, Refusal
from lembar.base.messages import _
from lembar.pdf.syntax import aes
from lembar.pdf.syntax.file_keys import (
    FIRST_AES_256_VERSION,
    LATEST_REVISION,
    encrypts_metadata,
    file_key,
    md5,
)
from lembar.pdf.syntax.objects import (
    Array,
    Dictionary,
    Stream,
    as_array,
    as_bytes,
    as_dict,
    as_int,
    as_list,
    as_name,
    put,
    text,
)
from lembar.pdf.syntax.passwords import saslprep
from lembar.pdf.syntax.rc4 import rc4
from lembar.pdf.syntax.serializer import Encrypt
from lembar.pdf.syntax.streams import filters_of, new_stream, stream_data

_XML = re.compile(rb"<\?xpacket|<\?xml|xmlns:")
_VERSIONS = range(1, 6)
_FIRST_VERSION_WITH_CRYPT_FILTERS = 4
_METHODS = ("/Identity", "/V2", "/AESV2", "/AESV3")
_LEAST_BYTES = {"/O": 32, "/U": 16, "/OE": 32, "/UE": 32}
"""Of /U, only the first half is compared in revisions 3 and 4, and some programs write no more."""


@dataclass(frozen=True)
class _Cipher:
    method: str
    key: bytes

    def encrypt(self, data: bytes) -> bytes:
        if self.method == "/Identity":
            return data
        return rc4(self.key, data) if self.method == "/V2" else aes.Cipher(self.key).encrypt(data)

    def __call__(self, data: bytes, /) -> bytes:
        """Decrypts."""
        is_symmetric = self.method in ("/Identity", "/V2")
        return self.encrypt(data) if is_symmetric else aes.Cipher(self.key).decrypt(data)


class Decryption:
    """It can also encrypt with the file's own key, so that what is saved has the same passwords."""

    def __init__(self, trailer: Dictionary, password: str | None) -> None:
        self.entries = as_dict(trailer.get("/Encrypt"))
        identifier = as_bytes(next(iter(as_array(trailer.get("/ID"))), None))
        self._has_one_key = as_int(self.entries.get("/V")) >= FIRST_AES_256_VERSION
        self._methods = _methods_of(self.entries)
        key = file_key(self.entries, identifier, b"")
        self.needs_password = key is None
        for spelling in _spellings(password or ""):
            key = key or file_key(self.entries, identifier, spelling)
        if not key and password:
            raise PasswordNeeded(_("That password is wrong. Check it and type it again."))
        if not key:
            raise PasswordNeeded(_("This file is locked. Type its password on the page."))
        self._key = key
        self.identifier = None if self._has_one_key else identifier

    def with_plain_strings(self, value: Any, number: int, generation: int) -> Any:
        cipher = self._cipher(number, generation)

        def decrypted(item: Any) -> Any:
            if isinstance(item, bytes):
                return cipher(item)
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
            return lambda data: data if _is_xml(data, entries) else cipher(data)
        return cipher

    def encrypter(self, number: int, generation: int, stream: Dictionary | None = None) -> Encrypt:
        """For an object's strings, or for the data of its `stream`."""
        if stream is not None and self._may_be_plain(stream):
            return bytes
        return self._cipher(number, generation, stream).encrypt

    def fits_as_stored(self, stream: Stream, number: int, generation: int) -> bool:
        """Whether its data is already encrypted as it has to be under this number."""
        is_same = stream.decrypt == self._cipher(number, generation, stream)
        return is_same and not self._may_be_plain(stream)

    def _may_be_plain(self, stream: Dictionary) -> bool:
        return stream.get("/Type") == "/Metadata" and not encrypts_metadata(self.entries)

    def _cipher(self, number: int, generation: int, stream: Dictionary | None = None) -> _Cipher:
        """Algorithms 1 and 1.A."""
        is_attachment = stream is not None and stream.get("/Type") == "/EmbeddedFile"
        method = self._methods["/StrF" if stream is None else "/EFF" if is_attachment else "/StmF"]
        key = self._key
        if not self._has_one_key:
            place = (number % 2**24).to_bytes(3, "little") + (generation % 2**16).to_bytes(
                2, "little"
            )
            key = md5(key + place + (b"" if method == "/V2" else b"sAlT"))[: len(key) + len(place)]
        return _Cipher(method, key)


def _methods_of(entries: Dictionary) -> dict[str, str]:
    """How strings, streams and attachments are encrypted (7.6.6). Refuses any other handler."""
    version = as_int(entries.get("/V"))
    methods = dict.fromkeys(("/StrF", "/StmF", "/EFF"), "/V2")
    if version >= _FIRST_VERSION_WITH_CRYPT_FILTERS:
        for use in methods:
            default = as_name(entries.get("/StmF")) if use == "/EFF" else ""
            name = as_name(entries.get(use)) or default or "/Identity"
            crypt_filter = as_dict(as_dict(entries.get("/CF")).get(name))
            methods[use] = name if name == "/Identity" else as_name(crypt_filter.get("/CFM"))
    strings = ("/O", "/U", "/OE", "/UE") if version >= FIRST_AES_256_VERSION else ("/O", "/U")
    if not (
        as_name(entries.get("/Filter")) == "/Standard"
        and version in _VERSIONS
        and 2 <= as_int(entries.get("/R")) <= LATEST_REVISION
        and all(method in _METHODS for method in methods.values())
        and all(len(as_bytes(entries.get(name))) >= _LEAST_BYTES[name] for name in strings)
    ):
        raise Refusal(
            "unsupported_encryption",
            _(
                "This file is locked by a certificate, by rights management or by damaged "
                "encryption, not by a password. Ask its sender for an unprotected copy."
            ),
        )
    return methods


def _is_xml(data: bytes, entries: Dictionary) -> bool:
    with suppress(LembarError):
        packet = stream_data(new_stream(data, {"/Filter": entries.get("/Filter")}, compress=False))
        return _XML.search(packet.replace(b"\0", b"")) is not None
    return False


def _spellings(password: str) -> list[bytes]:
    """Programs disagree on how a password that is not ASCII becomes bytes."""
    if password.isascii():
        return [password.encode()] if password else []
    encoded = [password.encode(encoding, "replace") for encoding in ("utf-8", "cp1252", "latin-1")]
    return list(
        dict.fromkeys(filter(None, [saslprep(password).encode(), *encoded, text(password)]))
    )


def _take_crypt_filter(entries: Dictionary) -> str | None:
    """Removes a stream's own crypt filter, which means nothing once decrypted, and names it."""
    filters = filters_of(entries)
    if filters[:1] != ["/Crypt"]:
        return None
    own, *others = as_list(entries.get("/DecodeParms")) or [None]
    put(entries, {"/Filter": filters[1:] or None, "/DecodeParms": others or None})
    return str(as_dict(own).get("/Name", "/Identity"))
