"""Signing and verifying with a certificate's key, through the host's `keys` service."""

import hashlib
from collections.abc import Iterable
from typing import Any

from asn1crypto import algos, core, keys

from lembar.base.host import ServiceError
from lembar.base.services import call_service
from lembar.pdf.operations.signing.service import KeyScheme, KeyService

# The names are WebCrypto's. A process could do more, but then the hosts' verdicts would differ.
_HASHES = {"sha1": "SHA-1", "sha256": "SHA-256", "sha384": "SHA-384", "sha512": "SHA-512"}
_CURVES = {"secp256r1": ("P-256", 32), "secp384r1": ("P-384", 48), "secp521r1": ("P-521", 66)}
"""Each with its name in WebCrypto, and the bytes in each half of a signature."""
_PLAIN_RSA = {"algorithm": "rsa", "parameters": core.Null()}
_LEAST_RSA_BITS = 2048

MALFORMED = (ValueError, TypeError, KeyError, AttributeError, IndexError, OverflowError)
"""How asn1crypto, which parses as it is read, fails on bad data."""


class UnsupportedError(Exception):
    """An algorithm or a format that cannot be checked here."""


def digest(algorithm: str, chunks: Iterable[bytes | memoryview]) -> bytes:
    if algorithm not in _HASHES:
        raise UnsupportedError
    hasher = hashlib.new(algorithm)
    for chunk in chunks:
        hasher.update(chunk)
    return hasher.digest()


def hash_of(algorithm: Any, stated: str = "") -> str:
    """A bare `rsaEncryption` leaves it to the hash that is `stated` beside it."""
    try:
        return str(algorithm.hash_algo)
    except ValueError:
        return stated


def is_weak(public_key: Any, hash_name: str) -> bool:
    is_short = public_key.algorithm != "ec" and public_key.bit_size < _LEAST_RSA_BITS
    return is_short or hash_name == "sha1"


async def verifies(
    public_key: Any, algorithm: Any, hash_name: str, signature: bytes, data: bytes
) -> bool:
    scheme = _scheme(public_key, algorithm, hash_name)
    if scheme["name"] == "ECDSA":
        _curve_name, size = _CURVES[public_key.curve[1]]
        try:
            pair = algos.DSASignature.load(signature, strict=True).native
            signature = pair["r"].to_bytes(size) + pair["s"].to_bytes(size)
        except MALFORMED:
            return False
    else:
        public_key = keys.PublicKeyInfo(
            {"algorithm": _PLAIN_RSA, "public_key": public_key["public_key"].parsed}
        )
    try:
        verdict = await call_service(
            KeyService.verify,
            scheme=scheme,
            public_key=public_key.dump(),
            signature=signature,
            data=data,
        )
    except ServiceError as error:
        raise UnsupportedError from error
    return verdict is True


def algorithm_for(public_key: Any) -> Any:
    """The usual one for that kind of key."""
    if public_key.algorithm == "ec":
        bits = {"secp384r1": 384, "secp521r1": 512}.get(public_key.curve[1], 256)
        return algos.SignedDigestAlgorithm({"algorithm": f"sha{bits}_ecdsa"})
    if public_key.algorithm != "rsassa_pss":
        return algos.SignedDigestAlgorithm({"algorithm": "sha256_rsa"})
    sha256 = {"algorithm": "sha256"}
    mask = {"algorithm": "mgf1", "parameters": sha256}
    parameters = {"hash_algorithm": sha256, "mask_gen_algorithm": mask, "salt_length": 32}
    return algos.SignedDigestAlgorithm({"algorithm": "rsassa_pss", "parameters": parameters})


async def signed(private_key: bytes, public_key: Any, data: bytes) -> bytes:
    algorithm = algorithm_for(public_key)
    scheme = _scheme(public_key, algorithm, algorithm.hash_algo)
    # Windows adds attributes, and some keys are marked for PSS. WebCrypto takes neither.
    given = keys.PrivateKeyInfo.load(private_key)
    kind = given["private_key_algorithm"] if scheme["name"] == "ECDSA" else _PLAIN_RSA
    bare = {"version": 0, "private_key_algorithm": kind, "private_key": given["private_key"].parsed}
    try:
        signature = await call_service(
            KeyService.sign, scheme=scheme, private_key=keys.PrivateKeyInfo(bare).dump(), data=data
        )
    except ServiceError:
        raise UnsupportedError from None  # Its words could quote the key.
    if scheme["name"] == "ECDSA":
        signature = algos.DSASignature.from_p1363(signature).dump()
    return signature


def _scheme(public_key: Any, algorithm: Any, hash_name: str) -> KeyScheme:
    if hash_name not in _HASHES:
        raise UnsupportedError
    web_hash = _HASHES[hash_name]
    match public_key.algorithm, algorithm.signature_algo:
        case "rsa", "rsassa_pkcs1v15":
            return {"hash": web_hash, "name": "RSASSA-PKCS1-v1_5"}
        case "rsa" | "rsassa_pss", "rsassa_pss":
            parameters = algorithm["parameters"].native
            if parameters["mask_gen_algorithm"]["parameters"]["algorithm"] == hash_name:
                return {
                    "hash": web_hash,
                    "name": "RSA-PSS",
                    "saltLength": parameters["salt_length"],
                }
        case "ec", "ecdsa" if public_key.curve[1] in _CURVES:
            return {
                "hash": web_hash,
                "name": "ECDSA",
                "namedCurve": _CURVES[public_key.curve[1]][0],
            }
    raise UnsupportedError
