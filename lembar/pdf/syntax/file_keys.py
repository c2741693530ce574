"""From a password to the file encryption key, and back: ISO 32000-2, 7.6.4.3 and 7.6.4.4."""

import hashlib
import secrets
from itertools import count

from lembar.pdf.syntax import aes
from lembar.pdf.syntax.objects import Dictionary, as_bytes, as_int, resolve
from lembar.pdf.syntax.rc4 import rc4

MAX_PASSWORD_BYTES = 127
FIRST_AES_256_VERSION = 5
"""Before it, each object's key derives from its number and from the file's ID."""
LATEST_REVISION = 6

_PADDING = bytes.fromhex("28bf4e5e4e758a4164004e56fffa01082e2e00b6d0683e802f0ca9fe6453697a")
_MD5_ROUNDS, _RC4_ROUNDS, _LEAST_AES_ROUNDS = 50, 20, 64
_ZERO_IV = bytes(aes.BLOCK)
# /U and /O hold a hash, then a salt that validates the password, then one that makes a key.
_HASH, _VALIDATION_SALT, _KEY_SALT, _WHOLE = slice(32), slice(32, 40), slice(40, 48), slice(48)


def file_key(entries: Dictionary, identifier: bytes, password: bytes) -> bytes | None:
    """Of an encryption dictionary, if this is its user's or its owner's password."""
    if as_int(entries.get("/V")) >= FIRST_AES_256_VERSION:
        return _aes_256_key(entries, password[:MAX_PASSWORD_BYTES])
    padded = (password + _PADDING)[: len(_PADDING)]
    return _user_key(entries, identifier, padded) or _user_key(
        entries, identifier, _user_password_from_owner(entries, padded)
    )


def encrypts_metadata(entries: Dictionary) -> bool:
    return resolve(entries.get("/EncryptMetadata")) is not False


def password_entries(key: bytes, user: bytes, owner: bytes, permissions: int) -> dict[str, bytes]:
    """Algorithms 8, 9 and 10: what a new dictionary of the latest revision says of its key."""

    def sealed(password: bytes, user_entry: bytes) -> tuple[bytes, bytes]:
        validation_salt, key_salt = secrets.token_bytes(8), secrets.token_bytes(8)
        check = _hash(LATEST_REVISION, password, validation_salt, user_entry)
        wrapping_key = _hash(LATEST_REVISION, password, key_salt, user_entry)
        return check + validation_salt + key_salt, aes.encrypt_cbc(wrapping_key, _ZERO_IV, key)

    entries: dict[str, bytes] = {}
    entries["/U"], entries["/UE"] = sealed(user, b"")
    entries["/O"], entries["/OE"] = sealed(owner, entries["/U"])
    block = _four_bytes(permissions) + b"\xff\xff\xff\xffTadb" + secrets.token_bytes(4)
    # On one block, ECB equals CBC with an IV of zeros.
    return entries | {"/Perms": aes.encrypt_cbc(key, _ZERO_IV, block)}


def _aes_256_key(entries: Dictionary, password: bytes) -> bytes | None:
    """Algorithm 2.A."""
    revision = as_int(entries.get("/R"))
    for name, user_entry in (("/U", b""), ("/O", as_bytes(entries.get("/U"))[_WHOLE])):
        stated = as_bytes(entries.get(name))
        if _hash(revision, password, stated[_VALIDATION_SALT], user_entry) == stated[_HASH]:
            wrapping_key = _hash(revision, password, stated[_KEY_SALT], user_entry)
            return aes.decrypt_cbc(wrapping_key, _ZERO_IV, as_bytes(entries.get(f"{name}E"))[:32])
    return None


def _hash(revision: int, password: bytes, salt: bytes, user_entry: bytes) -> bytes:
    """Algorithm 2.B. Revision 5, which Adobe withdrew, stops at its first step."""
    digest = hashlib.sha256(password + salt + user_entry).digest()
    for rounds in count(1) if revision >= LATEST_REVISION else ():
        mixed = aes.encrypt_cbc(digest[:16], digest[16:32], (password + digest + user_entry) * 64)
        algorithm = (hashlib.sha256, hashlib.sha384, hashlib.sha512)[int.from_bytes(mixed[:16]) % 3]
        digest = algorithm(mixed).digest()
        if rounds >= _LEAST_AES_ROUNDS and mixed[-1] <= rounds - 32:
            break
    return digest[_HASH]


def _user_key(entries: Dictionary, identifier: bytes, padded: bytes) -> bytes | None:
    """Algorithm 2 makes the key, and algorithm 6 checks it against /U."""
    revision, size = as_int(entries.get("/R")), _key_bytes(entries)
    owner, user = as_bytes(entries.get("/O"))[_HASH], as_bytes(entries.get("/U"))
    plain_metadata = b"\xff" * 4 if revision >= 4 and not encrypts_metadata(entries) else b""
    key = md5(padded + owner + _four_bytes(as_int(entries.get("/P"))) + identifier + plain_metadata)
    if revision < 3:
        return key[:size] if rc4(key[:size], _PADDING) == user[_HASH] else None
    for _round in range(_MD5_ROUNDS):
        key = md5(key[:size])
    check = _rc4_rounds(key[:size], md5(_PADDING + identifier))
    return key[:size] if user.startswith(check) else None


def _user_password_from_owner(entries: Dictionary, padded: bytes) -> bytes:
    """Algorithm 7."""
    key, size, owner = md5(padded), _key_bytes(entries), as_bytes(entries.get("/O"))[_HASH]
    if as_int(entries.get("/R")) < 3:
        return rc4(key[:size], owner)
    for _round in range(_MD5_ROUNDS):
        key = md5(key)
    return _rc4_rounds(key[:size], owner)


def _rc4_rounds(key: bytes, data: bytes) -> bytes:
    """Each round only XORs a key stream, so their order does not matter."""
    for number in range(_RC4_ROUNDS):
        data = rc4(bytes(byte ^ number for byte in key), data)
    return data


def _key_bytes(entries: Dictionary) -> int:
    """Version 4 has 128 bits, whatever /Length says. Some programs give that in bytes."""
    version, length = as_int(entries.get("/V")), as_int(entries.get("/Length"), 40)
    if version == 1 or as_int(entries.get("/R")) < 3:
        return 5
    return 16 if version == 4 else min(max(length // 8 if length >= 40 else length, 5), 16)


def _four_bytes(number: int) -> bytes:
    return (number & 0xFFFFFFFF).to_bytes(4, "little")


def md5(data: bytes) -> bytes:
    # The flag lets a system in FIPS mode read old files.
    return hashlib.md5(data, usedforsecurity=False).digest()
