"""AES in CBC mode, without padding."""

from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes


def encrypt_cbc(key: bytes, iv: bytes, blocks: bytes) -> bytes:
    return Cipher(algorithms.AES(key), modes.CBC(iv)).encryptor().update(blocks)


def decrypt_cbc(key: bytes, iv: bytes, blocks: bytes) -> bytes:
    return Cipher(algorithms.AES(key), modes.CBC(iv)).decryptor().update(blocks)
