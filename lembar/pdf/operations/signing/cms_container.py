"""The CMS container of a signature or a timestamp: RFC 5652, RFC 3161 and ETSI EN 319 122."""

import hashlib
from collections.abc import Callable, Iterable
from datetime import datetime
from typing import Any

from asn1crypto import cms, tsp

from lembar.pdf.operations.signing import schemes
from lembar.pdf.operations.signing.certificates import Certificate, certificates_of, is_same_name
from lembar.pdf.operations.signing.identity import DigitalId
from lembar.pdf.operations.signing.schemes import UnsupportedError

Chunks = Callable[[], Iterable[bytes]]
"""Gives the signed bytes, each time that it is called."""


class CmsContainer:
    """Raises one of `MALFORMED`, at once or later, for data that is no such thing."""

    def __init__(self, der: bytes) -> None:
        signed_data = cms.ContentInfo.load(der)["content"]
        (self._info,) = signed_data["signer_infos"]
        self._enclosed = signed_data["encap_content_info"]
        self.certificates = certificates_of(signed_data)
        self.signer = next(filter(self._is_named, self.certificates), None)
        self._hash = self._info["digest_algorithm"]["algorithm"].native

    @property
    def is_timestamp(self) -> bool:
        return bool(self._enclosed["content_type"].native == "tst_info")

    @property
    def time(self) -> datetime | None:
        """An authority's, in a timestamp. Otherwise only what the signer says."""
        if self.is_timestamp:
            stamped: datetime = self._enclosed["content"].parsed["gen_time"].native
            return stamped
        return next((it.native for it in self._attribute("signing_time")), None)

    @property
    def is_weak(self) -> bool:
        assert self.signer
        hashes = [self._hash, schemes.hash_of(self._info["signature_algorithm"], self._hash)]
        if self._enclosed["content"].native is not None:
            hashes.append(self._enclosed_digest()[0])
        return any(schemes.is_weak(self.signer.public_key, name) for name in hashes)

    async def timestamp(self) -> "CmsContainer | None":
        """The timestamp over its signature, if it has one that holds."""
        for token in self._attribute("signature_time_stamp_token", "unsigned_attrs"):
            stamp = CmsContainer(token.dump())
            if stamp.is_timestamp and await stamp.holds_for(
                lambda: [self._info["signature"].native]
            ):
                return stamp
        return None

    async def holds_for(self, chunks: Chunks) -> bool:
        if self.signer is None:
            raise UnsupportedError
        if self._enclosed["content"].native is not None:
            algorithm, enclosed_digest = self._enclosed_digest()
            if schemes.digest(algorithm, chunks()) != enclosed_digest:
                return False
            content: Iterable[bytes] = [bytes(self._enclosed["content"])]
        else:
            content = chunks()
        if attributes := self._info["signed_attrs"]:
            if not self._describes(schemes.digest(self._hash, content)):
                return False
            content = [attributes.untag().dump()]
        algorithm = self._info["signature_algorithm"]
        return await schemes.verifies(
            self.signer.public_key,
            algorithm,
            schemes.hash_of(algorithm, self._hash),
            self._info["signature"].native,
            b"".join(content),
        )

    def _enclosed_digest(self) -> tuple[str, bytes]:
        """A timestamp holds the digest of what it is for, and so does `adbe.pkcs7.sha1`."""
        if not self.is_timestamp:
            return "sha1", bytes(self._enclosed["content"])
        imprint = self._enclosed["content"].parsed["message_imprint"].native
        return imprint["hash_algorithm"]["algorithm"], imprint["hashed_message"]

    def _describes(self, digest: bytes) -> bool:
        """Whether the signed attributes name this content, and no other certificate."""
        assert self.signer
        digests = [it.native for it in self._attribute("message_digest")]
        types = [it.native for it in self._attribute("content_type")]
        if digests != [digest] or types != [self._enclosed["content_type"].native]:
            return False
        for named in (
            *self._attribute("signing_certificate"),
            *self._attribute("signing_certificate_v2"),
        ):
            first = named["certs"][0].native
            algorithm = first.get("hash_algorithm", {"algorithm": "sha1"})["algorithm"]
            if first["cert_hash"] != schemes.digest(algorithm, [self.signer.dump()]):
                return False
        return True

    def _attribute(self, name: str, among: str = "signed_attrs") -> list[Any]:
        attributes = self._info[among] or ()
        return [value for it in attributes if it["type"].native == name for value in it["values"]]

    def _is_named(self, certificate: Certificate) -> bool:
        name = self._info["sid"].chosen
        if self._info["sid"].name == "subject_key_identifier":
            return bool(certificate.key_identifier == name.native)
        is_numbered = certificate.serial_number == name["serial_number"].native
        return bool(is_numbered and is_same_name(certificate.issuer, name["issuer"]))


async def container_for(identity: DigitalId, chunks: Iterable[memoryview]) -> bytes:
    """PAdES B-B, which keeps the time of signing in the PDF and not here."""
    certificate = identity.certificate
    algorithm = schemes.algorithm_for(certificate.public_key)
    hashed_with = {"algorithm": algorithm.hash_algo}
    named = tsp.SigningCertificateV2(
        {"certs": [{"cert_hash": hashlib.sha256(certificate.dump()).digest()}]}
    )
    attributes = cms.CMSAttributes(
        [
            {"type": "content_type", "values": ["data"]},
            {"type": "message_digest", "values": [schemes.digest(algorithm.hash_algo, chunks)]},
            {"type": "signing_certificate_v2", "values": [named]},
        ]
    )
    name = {"issuer": certificate.issuer, "serial_number": certificate.serial_number}
    info = {
        "version": "v1",
        "sid": {"issuer_and_serial_number": name},
        "digest_algorithm": hashed_with,
        "signed_attrs": attributes,
        "signature_algorithm": algorithm,
        "signature": await identity.sign(attributes.dump()),
    }
    signed_data = {
        "version": "v1",
        "digest_algorithms": [hashed_with],
        "encap_content_info": {"content_type": "data"},
        "certificates": identity.chain,
        "signer_infos": [info],
    }
    return bytes(cms.ContentInfo({"content_type": "signed_data", "content": signed_data}).dump())
