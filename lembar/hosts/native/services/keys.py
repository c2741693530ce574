"""Public-key signatures, and PKCS#12 files."""

from typing import Any

from cryptography.exceptions import InvalidSignature, UnsupportedAlgorithm
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec, padding, utils
from cryptography.hazmat.primitives.serialization import Encoding, pkcs12

from lembar.pdf.operations.signing.service import KeyBundle, KeyScheme

_HASHES = {
    "SHA-1": hashes.SHA1(),
    "SHA-256": hashes.SHA256(),
    "SHA-384": hashes.SHA384(),
    "SHA-512": hashes.SHA512(),
}


def verify(scheme: KeyScheme, public_key: bytes, signature: bytes, data: bytes) -> bool:
    key: Any = serialization.load_der_public_key(public_key)
    if scheme["name"] == "ECDSA":
        half = len(signature) // 2
        pair = int.from_bytes(signature[:half]), int.from_bytes(signature[half:])
        signature = utils.encode_dss_signature(*pair)
    try:
        key.verify(signature, data, *_parameters(scheme))
    except InvalidSignature:
        return False
    return True


def sign(scheme: KeyScheme, private_key: bytes, data: bytes) -> bytes:
    key: Any = serialization.load_der_private_key(private_key, None)
    signature: bytes = key.sign(data, *_parameters(scheme))
    if scheme["name"] != "ECDSA":
        return signature
    size = (key.curve.key_size + 7) // 8
    return b"".join(half.to_bytes(size) for half in utils.decode_dss_signature(signature))


def open_bundle(data: bytes, password: str) -> KeyBundle | None:
    try:
        key, own, others = pkcs12.load_key_and_certificates(data, password.encode() or None)
    except ValueError as error:
        if "password" not in str(error).lower():
            raise UnsupportedAlgorithm(str(error)) from error
        return None
    plain = Encoding.DER, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    return {
        "keys": [key.private_bytes(*plain)] if key else [],
        "certificates": [it.public_bytes(Encoding.DER) for it in (own, *others) if it],
    }


def _parameters(scheme: KeyScheme) -> tuple[object, ...]:
    digest = _HASHES[scheme["hash"]]
    if scheme["name"] == "ECDSA":
        return (ec.ECDSA(digest),)
    if scheme["name"] == "RSA-PSS":
        return padding.PSS(padding.MGF1(digest), scheme["saltLength"]), digest
    return padding.PKCS1v15(), digest
