"""AES through the host. Pyodide's Python has none of its own."""

import secrets
from typing import Protocol

from lembar.base.services import call_service_now, service

BLOCK = 16

# NIST SP 800-38A, F.2.1 and F.2.5. Revision 6 derives its keys with AES-128, so both sizes count.
_KNOWN_IV = bytes(range(BLOCK))
_KNOWN_PLAIN = bytes.fromhex("6bc1bee22e409f96e93d7e117393172aae2d8a571e03ac9c9eb76fac45af8e51")
_KNOWN_ANSWERS = {
    "2b7e151628aed2a6abf7158809cf4f3c": (
        "7649abac8119b246cee98e9b12e9197d5086cb9b507219ee95db113a917678b2"
    ),
    "603deb1015ca71be2b73aef0857d77811f352c073b6108d72d9810a30914dff4": (
        "f58c4c04d6e5f1ba779eabfb5f7bfbd69cfc4e967edb808d679f777bc6702c7d"
    ),
}


@service("aes")
class AesService(Protocol):
    """CBC mode, without padding."""

    def encrypt_cbc(self, *, key: bytes, iv: bytes, blocks: bytes) -> bytes: ...

    def decrypt_cbc(self, *, key: bytes, iv: bytes, blocks: bytes) -> bytes: ...


class Cipher:
    """AES as PDF uses it for strings and streams: a random IV, then padded CBC blocks."""

    def __init__(self, key: bytes) -> None:
        self._key = key

    def encrypt(self, data: bytes) -> bytes:
        iv = secrets.token_bytes(BLOCK)
        padding = BLOCK - len(data) % BLOCK
        return iv + encrypt_cbc(self._key, iv, b"".join((data, bytes([padding]) * padding)))

    def decrypt(self, data: bytes) -> bytes:
        """Forgives a ragged end and missing padding, as viewers do."""
        blocks = data[BLOCK : len(data) - len(data) % BLOCK]
        if not blocks:
            return b""
        plain = decrypt_cbc(self._key, data[:BLOCK], blocks)
        padding = plain[-1]
        is_padded = 0 < padding <= BLOCK and plain.endswith(bytes([padding]) * padding)
        return plain[:-padding] if is_padded else plain


def encrypt_cbc(key: bytes, iv: bytes, blocks: bytes) -> bytes:
    return call_service_now(AesService.encrypt_cbc, key=key, iv=iv, blocks=blocks)


def decrypt_cbc(key: bytes, iv: bytes, blocks: bytes) -> bytes:
    return call_service_now(AesService.decrypt_cbc, key=key, iv=iv, blocks=blocks)


def gives_known_answers() -> bool:
    """Whether the host's AES reproduces the published test vectors, in both directions."""
    answers = ((bytes.fromhex(key), bytes.fromhex(to)) for key, to in _KNOWN_ANSWERS.items())
    return all(
        encrypt_cbc(key, _KNOWN_IV, _KNOWN_PLAIN) == answer
        and decrypt_cbc(key, _KNOWN_IV, answer) == _KNOWN_PLAIN
        for key, answer in answers
    )
