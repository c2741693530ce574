"""A private key with its certificates, from a PKCS#12 file."""

from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime

from asn1crypto import pkcs12, x509

from lembar.base.errors import InvalidInput, Refusal
from lembar.base.files import InputFile
from lembar.base.host import ServiceError
from lembar.base.messages import Message, _
from lembar.base.services import call_service
from lembar.pdf.operations.signing import schemes
from lembar.pdf.operations.signing.certificates import LARGEST_FILE, Certificate, may_sign, name_of
from lembar.pdf.operations.signing.schemes import MALFORMED, UnsupportedError
from lembar.pdf.operations.signing.service import KeyBundle, KeyService

_PROBE = b"Which certificate is this key for?"


@dataclass(frozen=True)
class DigitalId:
    chain: list[Certificate]
    """The key's own certificate comes first."""
    private_key: bytes = field(repr=False)

    @property
    def certificate(self) -> Certificate:
        return self.chain[0]

    @property
    def name(self) -> str:
        return name_of(self.certificate.subject)

    @property
    def is_current(self) -> bool:
        certificate = self.certificate
        return bool(
            certificate.not_valid_before <= datetime.now(UTC) <= certificate.not_valid_after
        )

    async def sign(self, data: bytes) -> bytes:
        return await schemes.signed(self.private_key, self.certificate.public_key, data)


async def read_identity(file: InputFile, password: str) -> DigitalId:
    bundle = await _opened(file, password)
    if not bundle["keys"]:
        raise _unfit(_("That file holds no private key. Export the certificate with its key."))
    certificates = [x509.Certificate.load(der) for der in bundle["certificates"]]
    paired = [
        identity
        for key in bundle["keys"]
        for certificate in certificates
        if await _is_a_pair(identity := DigitalId(_chain(certificate, certificates), key))
    ]
    if not paired:
        raise _unsupported()
    identity = max(paired, key=lambda it: (may_sign(it.certificate), it.is_current))
    if not may_sign(identity.certificate):
        raise _unfit(_("That certificate is not meant for signing. Choose one that is."))
    if not identity.is_current:
        raise _out_of_date(identity)
    return identity


async def _opened(file: InputFile, password: str) -> KeyBundle:
    data = file.read() if file.size <= LARGEST_FILE else b""
    try:
        pkcs12.Pfx.load(data)["auth_safe"]["content_type"].native  # noqa: B018
    except MALFORMED:
        message = _("That is not a .p12 or .pfx file. Export your certificate with its key as one.")
        raise _unfit(message) from None
    # A pasted password often brings a space, and some files have no password at all.
    for spelling in dict.fromkeys((password, password.strip(), "")):
        try:
            if bundle := await call_service(KeyService.open_bundle, data=data, password=spelling):
                return bundle
        except ServiceError:
            raise _unsupported() from None
    message = _("That is not the certificate’s password. Check capital letters, and try again.")
    raise InvalidInput(message, option="certificate_password")


def _chain(certificate: Certificate, others: list[Certificate]) -> list[Certificate]:
    """Without certificates that have nothing to do with it, which the file would publish."""
    chain = [certificate]
    for member in chain:
        chain += [it for it in others if it.subject == member.issuer and it not in chain]
    return chain


async def _is_a_pair(identity: DigitalId) -> bool:
    with suppress(UnsupportedError, *MALFORMED):
        key = identity.certificate.public_key
        algorithm, signature = schemes.algorithm_for(key), await identity.sign(_PROBE)
        return await schemes.verifies(key, algorithm, algorithm.hash_algo, signature, _PROBE)
    return False


def _unfit(message: Message) -> InvalidInput:
    return InvalidInput(message, option="certificate")


def _unsupported() -> Refusal:
    message = _(
        "That certificate’s key or cipher cannot be used here. Use an RSA key, or an ECDSA key "
        "on P-256, P-384 or P-521, and export it with AES or 3DES."
    )
    return Refusal("unsupported_certificate", message)


def _out_of_date(identity: DigitalId) -> Refusal:
    certificate = identity.certificate
    detail = _(
        "The certificate of {name} is valid from {start} to {end}.",
        name=identity.name,
        start=f"{certificate.not_valid_before:%Y-%m-%d}",
        end=f"{certificate.not_valid_after:%Y-%m-%d}",
    )
    if certificate.not_valid_after < datetime.now(UTC):
        message = _("The certificate has expired. Ask its issuer for a new one.")
    else:
        message = _("The certificate is not valid yet. Check this device’s date, or wait.")
    return Refusal("certificate_expired", message, detail)
