"""AES-256 encryption, revision 6 of the standard security handler. There is no other."""

import io
import secrets
import zlib

from lembar.base.errors import DamagedFile, PasswordNeeded, Refusal
from lembar.base.host import ServiceError
from lembar.base.messages import _
from lembar.pdf.document.document import Document
from lembar.pdf.document.opener import open_bytes
from lembar.pdf.document.saving import write_document
from lembar.pdf.syntax import aes
from lembar.pdf.syntax.file_keys import LATEST_REVISION, password_entries
from lembar.pdf.syntax.objects import Dictionary, Name, as_stream, build
from lembar.pdf.syntax.serializer import Encrypt
from lembar.pdf.syntax.streams import encoded_data
from lembar.pdf.syntax.writer import SaveOptions
from lembar.pdf.syntax.xref import IN_FILE

_KEY_BYTES = 32


class _Encryption:
    """The writer's hook. It remembers what it encrypted, so that the result can be checked."""

    identifier = None

    def __init__(self, password: str, owner_password: str, permissions: int) -> None:
        key = secrets.token_bytes(_KEY_BYTES)
        self._cipher = aes.Cipher(key)
        self.fingerprints: set[tuple[int, int]] = set()
        passwords = password.encode(), owner_password.encode()
        crypt_filter = {"/CFM": Name.AESV3, "/AuthEvent": Name.DocOpen, "/Length": _KEY_BYTES}
        self.entries = build(
            {
                "/Filter": Name.Standard,
                "/V": 5,
                "/R": LATEST_REVISION,
                "/Length": _KEY_BYTES * 8,
                "/P": permissions - (1 << 32),
                "/CF": {"/StdCF": crypt_filter},
                "/StmF": Name.StdCF,
                "/StrF": Name.StdCF,
                **password_entries(key, *passwords, permissions),
            }
        )

    def encrypter(self, number: int, generation: int, stream: Dictionary | None = None) -> Encrypt:
        return self._encrypt

    def fits_as_stored(self, stream: Dictionary, number: int, generation: int) -> bool:
        return False  # The key is new.

    def _encrypt(self, data: bytes) -> bytes:
        self.fingerprints.add(_fingerprint(data))
        return self._cipher.encrypt(data)


def require_sound_cryptography() -> None:
    try:
        is_random = secrets.token_bytes(_KEY_BYTES) != secrets.token_bytes(_KEY_BYTES)
        is_sound = is_random and aes.gives_known_answers()
    except (ServiceError, OSError, NotImplementedError):
        is_sound = False
    if not is_sound:
        raise Refusal(
            "encryption_unavailable",
            _(
                "AES-256 encryption does not work in this browser, so no file was made and the "
                "original is still unprotected. Try another browser."
            ),
        )


def encrypted(document: Document, password: str, owner_password: str, permissions: int) -> bytes:
    """The file, once it has been read back. Both passwords must pass `check_password`."""
    encryption, file = _Encryption(password, owner_password, permissions), io.BytesIO()
    file.writelines(write_document(document, SaveOptions(encryption=encryption)))
    data = file.getvalue()
    if not (_is_locked(data) and _reads_back(data, password, document, encryption)):
        raise Refusal(
            "encryption_unavailable",
            _(
                "The encrypted file did not read back correctly, so no file was made and the "
                "original is still unprotected. Try another browser."
            ),
        )
    return data


def _is_locked(data: bytes) -> bool:
    try:
        open_bytes(data)
    except PasswordNeeded:
        return True
    return False


def _reads_back(data: bytes, password: str, original: Document, encryption: _Encryption) -> bool:
    """Nearly every object lies in a stream, so comparing the streams compares the document."""
    try:
        copy = open_bytes(data, password)
    except (PasswordNeeded, DamagedFile):
        return False
    store = copy.store
    numbers = [number for number, (kind, _place) in store.locations.items() if kind == IN_FILE]
    streams = (as_stream(store.get_object(number)) for number in numbers)
    return len(copy.pages) == len(original.pages) and all(
        _fingerprint(encoded_data(stream)) in encryption.fingerprints
        for stream in streams
        if stream is not None and stream.get("/Type") != "/XRef"
    )


def _fingerprint(data: bytes) -> tuple[int, int]:
    return len(data), zlib.crc32(data)
