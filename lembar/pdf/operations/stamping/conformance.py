"""Whether a stamp leaves a file's claim to be PDF/A true."""

from lembar.base.measures import Colour
from lembar.pdf.document.conformance import intended_channels, pdfa_part
from lembar.pdf.document.document import Document

_RGB_CHANNELS = 3


def check_claims_after_text(document: Document, colour: Colour, *, opaque: bool = True) -> None:
    """The font is embedded and the stamp is an artifact, so only its ink can break a claim."""
    channels = intended_channels(document)
    has_a_profile = bool(channels) if colour.is_grey else _RGB_CHANNELS in channels
    if has_a_profile and (opaque or pdfa_part(document) != "1"):
        document.kept_claims.add("PDF/A")
