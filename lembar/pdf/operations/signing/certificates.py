"""X.509 certificates (RFC 5280): reading them, and following one up to a trusted one."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from typing import Any

from asn1crypto import cms, pem, x509

from lembar.base.errors import InvalidInput
from lembar.base.files import InputFile
from lembar.base.messages import _
from lembar.pdf.operations.signing import schemes
from lembar.pdf.operations.signing.schemes import MALFORMED, UnsupportedError
from lembar.pdf.operations.signing.verdict import Trust

Certificate = Any

LARGEST_FILE = 2_000_000
_MOST_STEPS = 50
_UNDERSTOOD = frozenset(
    [
        "basic_constraints",
        "key_usage",
        "extended_key_usage",
        "subject_alt_name",
        "certificate_policies",
    ]
)
_SIGNING_PURPOSES = {
    "any_extended_key_usage",
    "client_auth",
    "email_protection",
    "microsoft_document_signing",
    "adobe_authentic_documents_trust",
    "1.2.840.113583.1.1.5",  # Adobe's Authentic Documents Trust, by its number.
    "1.3.6.1.5.5.7.3.36",  # RFC 9336: documents.
}


def read_certificates(file: InputFile) -> list[Certificate]:
    """From PEM or DER, alone or as a PKCS#7 list."""
    data = file.read() if file.size <= LARGEST_FILE else b""
    with suppress(*MALFORMED):
        blocks = [data]
        if (start := data.find(b"-----BEGIN")) >= 0:
            armoured = pem.unarmor(data[start:], multiple=True)
            blocks = [der for kind, _headers, der in armoured if "KEY" not in kind]
        if found := [certificate for der in blocks for certificate in _certificates_in(der)]:
            return found
    message = _("A trusted file is not a certificate. Choose a .cer, .crt, .pem or .p7b file.")
    raise InvalidInput(message, _("The file is {name}.", name=file.name), option="trusted")


def certificates_of(signed_data: Any) -> list[Certificate]:
    return [it.chosen for it in signed_data["certificates"] or () if it.name == "certificate"]


def name_of(name: Any) -> str:
    parts = name.native
    keys = ("common_name", "organization_name", "email_address")
    found = next((parts[key] for key in keys if key in parts), name.human_friendly)
    return ", ".join(found) if isinstance(found, list) else str(found)


def is_same_name(one: Any, other: Any) -> bool:
    """Comparing them as text fails for a character that is newer than Unicode 3.2."""
    return bool(one.dump() == other.dump() or one == other)


def may_sign(certificate: Certificate) -> bool:
    usage = certificate.key_usage_value
    return usage is None or bool(usage.native & {"digital_signature", "non_repudiation"})


async def trust_in(
    certificate: Certificate,
    others: Sequence[Certificate],
    trusted: Sequence[Certificate],
    moment: datetime,
    *,
    is_for_time: bool = False,
) -> Trust:
    """Revocation is not checked. A chain with a constraint that is not understood is `unknown`."""
    anchors = {it.dump() for it in trusted}
    verdict: Trust = "unknown"
    pending = [[certificate]] if trusted else []
    for _step in range(_MOST_STEPS):
        if not pending:
            break
        chain = pending.pop(0)
        if chain[-1].dump() not in anchors:
            issuers = [it for it in (*trusted, *others) if await _has_issued(it, chain)]
            pending += [[*chain, issuer] for issuer in issuers]
        elif not _is_meant_for(certificate, is_for_time):
            return "not_for_signing"
        elif all(it.not_valid_before <= moment <= it.not_valid_after for it in chain):
            return "trusted"
        else:
            verdict = "out_of_date"
    return verdict


def _certificates_in(der: bytes) -> list[Certificate]:
    try:
        found = [x509.Certificate.load(der)]
        name_of(found[0].subject)
    except MALFORMED:
        found = certificates_of(cms.ContentInfo.load(der)["content"])
    return [it for it in found if it.subject.native is not None]


def _is_meant_for(certificate: Certificate, is_for_time: bool) -> bool:
    stated = certificate.extended_key_usage_value
    purposes = set(stated.native) if stated else set()
    if is_for_time:
        return "time_stamping" in purposes
    return may_sign(certificate) and (not purposes or bool(purposes & _SIGNING_PURPOSES))


async def _has_issued(issuer: Certificate, chain: list[Certificate]) -> bool:
    subject = chain[-1]
    with suppress(UnsupportedError, *MALFORMED):
        is_in_chain = any(it.dump() == issuer.dump() for it in chain)
        if is_in_chain or not is_same_name(issuer.subject, subject.issuer):
            return False
        usage, algorithm = issuer.key_usage_value, subject["signature_algorithm"]
        longest = issuer.max_path_length
        is_entitled = (
            issuer.ca
            and (usage is None or "key_cert_sign" in usage.native)
            and (longest is None or len(chain) - 1 <= longest)
            and issuer.name_constraints_value is None
            and (subject.critical_extensions | issuer.critical_extensions) <= _UNDERSTOOD
            and not schemes.is_weak(issuer.public_key, algorithm.hash_algo)
        )
        signed = subject["tbs_certificate"].dump()
        return bool(is_entitled) and await schemes.verifies(
            issuer.public_key, algorithm, algorithm.hash_algo, subject.signature, signed
        )
    return False
