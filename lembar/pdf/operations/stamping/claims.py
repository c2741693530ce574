"""Whether a stamp leaves a file's claim to be PDF/A true."""

from lembar.base.measures import Colour
from lembar.pdf.document.conformance import pdfa_part
from lembar.pdf.document.document import Document
from lembar.pdf.syntax.objects import as_dict, as_int, dicts_in


def check_claims_after_text(document: Document, colour: Colour, *, opaque: bool = True) -> None:
    """The font is embedded and the stamp is an artifact, so only its ink can break a claim."""
    channels = {
        as_int(as_dict(intent.get("/DestOutputProfile")).get("/N"))
        for intent in dicts_in(document.catalog.get("/OutputIntents"))
    }
    has_a_profile = bool(channels) if colour.is_grey else 3 in channels
    if has_a_profile and (opaque or pdfa_part(document) != "1"):
        document.kept_claims.add("PDF/A")
