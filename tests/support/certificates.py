"""Keys and certificates made on the spot, and pyHanko and `pdfsig` as signers and judges."""

import io
import logging
import subprocess
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import cache, wraps

import asn1crypto.keys
import asn1crypto.x509
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec, rsa
from cryptography.hazmat.primitives.serialization import Encoding, pkcs12
from pyhanko.pdf_utils.incremental_writer import IncrementalPdfFileWriter
from pyhanko.pdf_utils.reader import PdfFileReader
from pyhanko.sign import signers, timestamps
from pyhanko.sign.validation import validate_pdf_signature
from pyhanko_certvalidator import ValidationContext
from pyhanko_certvalidator.registry import SimpleCertificateStore

PASSWORD = "correct horse"
_CURVES = {"p256": ec.SECP256R1, "p384": ec.SECP384R1, "p521": ec.SECP521R1, "k1": ec.SECP256K1}
_PLAIN = serialization.PrivateFormat.PKCS8, serialization.NoEncryption()

logging.getLogger("pyhanko").setLevel(logging.CRITICAL)


@dataclass(frozen=True, eq=False)
class Holder:
    key: object
    certificate: x509.Certificate
    issuers: tuple

    def p12(self, path, password=PASSWORD):
        lock = serialization.NoEncryption()
        if password:
            lock = serialization.BestAvailableEncryption(password.encode())
        chain = [it.certificate for it in self.issuers]
        path.write_bytes(
            pkcs12.serialize_key_and_certificates(b"key", self.key, self.certificate, chain, lock)
        )
        return path

    def exported(self, path, *flags, password=PASSWORD):
        """By OpenSSL's own command, which has the old ciphers."""
        chain = b"".join(it.certificate.public_bytes(Encoding.PEM) for it in (self, *self.issuers))
        source = path.with_suffix(".pem")
        source.write_bytes(self.key.private_bytes(Encoding.PEM, *_PLAIN) + chain)
        command = ["openssl", "pkcs12", "-export", "-in", source, "-out", path, *flags]
        subprocess.run([*command, "-passout", f"pass:{password}"], check=True, capture_output=True)
        return path

    def public(self, path, encoding=Encoding.PEM):
        path.write_bytes(self.certificate.public_bytes(encoding))
        return path

    @property
    def asn1(self):
        key = asn1crypto.keys.PrivateKeyInfo.load(self.key.private_bytes(Encoding.DER, *_PLAIN))
        return asn1crypto.x509.Certificate.load(self.certificate.public_bytes(Encoding.DER)), key


@cache
def holder(name="Ayu Lestari", kind="p256", issuer=None, days=(-1, 30), role="signer"):
    key = rsa.generate_private_key(65537, 2048) if kind == "rsa" else None
    key = key or ec.generate_private_key(_CURVES[kind]())
    subject = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, name)])
    start, end = (datetime.now(UTC) + timedelta(days=it) for it in days)
    above = issuer.certificate.subject if issuer else subject
    builder = x509.CertificateBuilder(
        above, subject, key.public_key(), x509.random_serial_number(), start, end
    )
    signs, is_ca = role in ("signer", "clock"), role == "authority"
    usage = x509.KeyUsage(signs, signs, role == "cipher", False, False, is_ca, is_ca, False, False)
    builder = builder.add_extension(usage, True)
    builder = builder.add_extension(x509.BasicConstraints(is_ca, None), True)
    if role == "clock":
        purpose = x509.ExtendedKeyUsage([x509.ExtendedKeyUsageOID.TIME_STAMPING])
        builder = builder.add_extension(purpose, True)
    certificate = builder.sign(issuer.key if issuer else key, hashes.SHA256())
    return Holder(key, certificate, (issuer, *issuer.issuers) if issuer else ())


def root():
    return holder("Root", days=(-900, 900), role="authority")


def issued(name="Budi", kind="rsa", **settings):
    middle = holder("Middle", "rsa", root(), (-900, 900), "authority")
    return holder(name, kind, middle, **settings)


def clock(at=None):
    certificate, key = holder("Clock", "rsa", root(), (-900, 900), "clock").asn1
    return timestamps.DummyTimeStamper(certificate, key, fixed_dt=at)


def _in_a_thread(function):
    """pyHanko starts an event loop, which it cannot do where Playwright's is running."""

    @wraps(function)
    def call(*arguments, **settings):
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(function, *arguments, **settings).result()

    return call


def _writer(path, password=None):
    writer = IncrementalPdfFileWriter(io.BytesIO(path.read_bytes()), strict=False)
    if password:
        writer.encrypt(password)
    return writer


@_in_a_thread
def sign(
    path, by=None, field="First", *, pss=False, stamper=None, spec=None, password=None, **meta
):
    """In place, by pyHanko."""
    by = by or holder()
    chain = SimpleCertificateStore.from_certs([it.asn1[0] for it in by.issuers])
    signer = signers.SimpleSigner(*by.asn1, chain, prefer_pss=pss)
    about = signers.PdfSignatureMetadata(field, **meta)
    pen = signers.PdfSigner(about, signer, timestamper=stamper, new_field_spec=spec)
    path.write_bytes(pen.sign_pdf(_writer(path, password)).getvalue())
    return path


@_in_a_thread
def timestamp(path, field=None):
    stamped = signers.PdfTimeStamper(clock(), field).timestamp_pdf(_writer(path), "sha256")
    path.write_bytes(stamped.getvalue())
    return path


def update(path, change):
    """Appends what `change` does with pyHanko's writer and the first page."""
    writer = _writer(path)
    page = writer.find_page_for_modification(0)[0].get_object()
    change(writer, page)
    with path.open("wb") as stream:
        writer.write(stream)
    return path


@_in_a_thread
def pyhanko_accepts(path, *trusted, password=None):
    reader = PdfFileReader(io.BytesIO(path.read_bytes()))
    if password:
        reader.decrypt(password)
    roots = [it.asn1[0] for it in trusted or (root(), holder())]
    return [
        validate_pdf_signature(
            it, ValidationContext(trust_roots=roots, allow_fetching=False)
        ).bottom_line
        for it in reader.embedded_regular_signatures
    ]


def pdfsig_accepts(path):
    said = subprocess.run(["pdfsig", "-nocert", path], capture_output=True, text=True).stdout
    lines = (line for line in said.splitlines() if "Signature Validation" in line)
    return ["Signature is Valid" in line for line in lines]
