"""The host's public-key cryptography. Keys are in DER, and an ECDSA signature is r, then s."""

from typing import Literal, NotRequired, Protocol, TypedDict

from lembar.base.services import service


class KeyScheme(TypedDict):
    """In WebCrypto's words."""

    name: Literal["RSASSA-PKCS1-v1_5", "RSA-PSS", "ECDSA"]
    hash: str
    saltLength: NotRequired[int]
    namedCurve: NotRequired[str]


class KeyBundle(TypedDict):
    keys: list[bytes]
    certificates: list[bytes]


@service("keys")
class KeyService(Protocol):
    def verify(
        self, *, scheme: KeyScheme, public_key: bytes, signature: bytes, data: bytes
    ) -> bool: ...

    def sign(self, *, scheme: KeyScheme, private_key: bytes, data: bytes) -> bytes: ...

    def open_bundle(self, *, data: bytes, password: str) -> KeyBundle | None:
        """What a PKCS#12 file holds. None if the password is wrong."""
