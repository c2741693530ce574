"""A file's claims to be PDF/A (for archives), PDF/UA (accessible) or PDF/X (for print).

The save withdraws every claim that is not among the document's `kept_claims`.
"""

from lembar.base.errors import Notice
from lembar.base.messages import Public, _
from lembar.pdf.document.document import Document, Standard
from lembar.pdf.document.metadata import xmp
from lembar.pdf.syntax.objects import as_dict, as_int, as_name, as_text, dicts_in, put

_PARTS = ("part", "conformance", "amd", "corr", "rev")
_PRINT_KEYS = ("GTS_PDFXVersion", "GTS_PDFXConformance")
CLAIM_PROPERTIES: dict[Standard, list[str]] = {
    "PDF/A": [f"pdfaid:{name}" for name in _PARTS],
    "PDF/UA": [f"pdfuaid:{name}" for name in _PARTS],
    "PDF/X": [f"{prefix}:{name}" for prefix in ("pdfxid", "pdfx") for name in _PRINT_KEYS],
}
"""In XMP. The first of each names the part of the standard."""
_BEFORE_OBJECT_STREAMS = ("PDF/X-1", "PDF/X-2", "PDF/X-3")


def claims_of(document: Document) -> dict[Standard, str]:
    """The part of each standard that is claimed, such as "1", or "PDF/X-4"."""
    packet = xmp.packet(document)
    claims: dict[Standard, str] = {}
    for standard, names in CLAIM_PROPERTIES.items():
        prefix, _colon, name = names[0].partition(":")
        # Most files claim nothing, and are spared the parse.
        sign = name if standard == "PDF/X" else xmp.NAMESPACES[prefix]
        if sign.encode() in packet:
            parts = (
                part for key in names if key.endswith(name) for part in xmp.read(document, key)
            )
            claims[standard] = next(parts, "")
    if in_info := as_text(document.info.get("/GTS_PDFXVersion")):
        claims["PDF/X"] = in_info
    return {standard: part for standard, part in claims.items() if part}


def pdfa_part(document: Document) -> str | None:
    return claims_of(document).get("PDF/A")


def intended_channels(document: Document) -> set[int]:
    """Of the profiles that say what its device colours mean: 3 for RGB, and 4 for CMYK."""
    intents = dicts_in(document.catalog.get("/OutputIntents"))
    archival = (intent for intent in intents if as_name(intent.get("/S")) in ("/GTS_PDFA1", ""))
    profiles = (as_dict(intent.get("/DestOutputProfile")) for intent in archival)
    return {as_int(profile.get("/N")) for profile in profiles} - {0}


def allows_object_streams(claims: dict[Standard, str]) -> bool:
    is_early_pdfx = claims.get("PDF/X", "").startswith(_BEFORE_OBJECT_STREAMS)
    return claims.get("PDF/A") != "1" and not is_early_pdfx


def settle_claims(document: Document) -> dict[Standard, str]:
    """Withdraws the claims that are not kept, with a notice, and gives those that stand."""
    claims = claims_of(document)
    for standard in sorted(claims.keys() - document.kept_claims):
        del claims[standard]
        if xmp.packet(document):
            xmp.update(document, dict.fromkeys(CLAIM_PROPERTIES[standard]))
        if standard == "PDF/X":
            put(document.info, {f"/{key}": None for key in _PRINT_KEYS})
        document.notify(claim_removed(standard))
    return claims


def claim_removed(standard: Standard) -> Notice:
    message = _(
        "The result no longer claims to be {standard}, as this change may break that standard.",
        standard=Public(standard),
    )
    return Notice(f"{standard.replace('/', '').lower()}_removed", message)
