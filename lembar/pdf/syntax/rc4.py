"""RC4, which files before AES are encrypted with. Encrypting and decrypting are the same."""

from collections.abc import Callable
from functools import cache
from itertools import cycle, islice


def rc4(key: bytes, data: bytes) -> bytes:
    return _implementation(len(key))(key, data)


@cache
def _implementation(key_bytes: int) -> Callable[[bytes, bytes], bytes]:
    """OpenSSL's is a hundred times quicker, but a browser lacks it, and it spurns odd key sizes."""
    try:
        from cryptography.exceptions import UnsupportedAlgorithm
        from cryptography.hazmat.decrepit.ciphers.algorithms import ARC4
        from cryptography.hazmat.primitives.ciphers import Cipher
    except ImportError:
        return _in_python

    def in_openssl(key: bytes, data: bytes) -> bytes:
        return Cipher(ARC4(key), None).encryptor().update(data)

    try:
        in_openssl(bytes(key_bytes), b"")
    except (ValueError, UnsupportedAlgorithm):
        return _in_python
    return in_openssl


def _in_python(key: bytes, data: bytes) -> bytes:
    state, j = list(range(256)), 0
    for i, byte in zip(range(256), cycle(key)):
        j = (j + state[i] + byte) & 255
        state[i], state[j] = state[j], state[i]
    keystream, j = bytearray(), 0
    for i in islice(cycle(range(256)), 1, len(data) + 1):
        first = state[i]
        j = (j + first) & 255
        second = state[i] = state[j]
        state[j] = first
        keystream.append(state[(first + second) & 255])
    return (int.from_bytes(data) ^ int.from_bytes(keystream)).to_bytes(len(data))
