"""What describes the document as a whole. It comes from the first file that has it."""

from collections.abc import Sequence

from lembar.pdf.document import conformance
from lembar.pdf.document.destinations import retargeted
from lembar.pdf.document.document import Document
from lembar.pdf.document.metadata import xmp
from lembar.pdf.document.selection import PageSelection, PageSource
from lembar.pdf.syntax.objects import as_dict, as_stream, dicts_in, put, shallow_copy
from lembar.pdf.syntax.streams import encoded_data

_REBUILT = {"/Pages", "/Dests", "/Names", "/StructTreeRoot", "/NeedsRendering", "/Version"}
_ABOUT_ALL_PAGES = {"/PieceInfo", "/SpiderInfo", "/DPartRoot"}
"""Private data of other programs, which may hold the text of pages that are gone."""
_FROM_ANY = ("/OutputIntents", "/Extensions", "/URI")


def join_metadata(selections: Sequence[PageSelection], is_unchanged: bool) -> None:
    output = selections[0].output
    # A picture that became a page has nothing to say.
    described = [
        selection for selection in selections if selection.source.document.store.trailer
    ] or selections
    first = described[0]
    source = first.source.document
    left_out = _REBUILT if is_unchanged else _REBUILT | _ABOUT_ALL_PAGES
    output.catalog.update({k: v for k, v in source.catalog.items() if k not in left_out})
    put(output.catalog, retargeted(first, source.catalog))
    output.info = shallow_copy(source.info)
    output.version = max(selection.source.document.version for selection in selections)
    for selection in selections:
        selection.replace(selection.source.catalog, output.catalog)
        for key in _FROM_ANY:
            put(output.catalog, {key: output.catalog.get(key, selection.source.catalog.get(key))})
    if not is_unchanged:
        _forget_print_range(output)
    if not first.is_whole:
        put(output.catalog, {"/Metadata": first.source.index(_packet_without_thumbnails)})
    _join_claims(output, [selection.source.document for selection in selections])


def _packet_without_thumbnails(source: PageSource) -> object:
    """They may show a page that is gone."""
    holder = Document.blank()
    put(holder.catalog, {"/Metadata": source.catalog.get("/Metadata")})
    if b"Thumbnails" in xmp.packet(holder):
        xmp.update(holder, {"xmp:Thumbnails": None})
    return holder.catalog.get("/Metadata")


def _forget_print_range(output: Document) -> None:
    preferences = shallow_copy(as_dict(output.catalog.get("/ViewerPreferences")))
    if preferences.pop("/PrintPageRange", None) is not None:
        put(output.catalog, {"/ViewerPreferences": preferences})


def _join_claims(output: Document, sources: list[Document]) -> None:
    """A claim holds for the whole only if every file made the same one."""
    output.kept_claims.intersection_update(*(source.kept_claims for source in sources))
    if len(sources) == 1:
        return
    claims = list(map(conformance.claims_of, sources))
    for standard in sorted(set().union(*claims)):
        parts = {claimed.get(standard) for claimed in claims}
        if standard == "PDF/UA":
            is_shared = parts == {"1"}  # Part 2 wants a single top-level tag.
        else:
            is_shared = len(parts) == len(set(map(_profile, sources))) == 1
        if not is_shared:
            output.kept_claims.discard(standard)
            output.notify(conformance.claim_removed(standard))


def _profile(source: Document) -> tuple[object, ...]:
    """Its level of conformance, and the colours that it is meant to be shown in."""
    intents = dicts_in(source.catalog.get("/OutputIntents"))
    profiles = [as_stream(intent.get("/DestOutputProfile")) for intent in intents]
    colours = [encoded_data(profile) for profile in profiles if profile is not None]
    return *xmp.read(source, "pdfaid:conformance"), *colours
