"""The native twin of `engine/services/aes.ts`."""

from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes


def encrypt_cbc(key, iv, blocks):
    return Cipher(algorithms.AES(key), modes.CBC(iv)).encryptor().update(blocks)


def decrypt_cbc(key, iv, blocks):
    return Cipher(algorithms.AES(key), modes.CBC(iv)).decryptor().update(blocks)
