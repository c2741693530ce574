from typing import Annotated

import msgspec

from lembar.base.errors import InvalidInput, Notice
from lembar.base.files import InputFile
from lembar.base.messages import _
from lembar.framework.declaration import Append, Ask, query, tool
from lembar.framework.options import Option
from lembar.framework.proposals import Finder, Proposal
from lembar.framework.scans import ScanOptions
from lembar.pdf.document.document import Document
from lembar.pdf.document.saving import keeps_signatures
from lembar.pdf.graphics.text.glyph_outlines import TextOutline
from lembar.pdf.operations.annotating.placing import place_marks

from .mark_options import Marks, Pictures, TextOutlineOptions, marks_for, text_outline

NOT_CERTIFIED = Notice(
    "not_certified",
    _(
        "The signature is a picture, not a digital certificate: it does not prove who signed, "
        "or that the document has not changed since."
    ),
    tone="info",
)

_SIGNATURE_WIDTH, _SIGNATURE_HEIGHT = 130, 30


class Options(ScanOptions):
    pictures: Pictures = msgspec.field(default_factory=dict)
    marks: Marks = msgspec.field(default_factory=dict)
    near: Annotated[
        str,
        Option(
            _("Sign beside these words"),
            'Open at these words, such as "Signature:". The person\'s signature lands beside them.',
            about_file=True,
            searches=True,
        ),
    ] = ""


@tool(
    title=_("Sign PDF"),
    summary=_("Draw, type or add a picture of your signature, and place it."),
    action=_("Sign"),
    how_to=(
        _("Choose the PDF to sign."),
        _("Draw or type your signature, or use a picture of it."),
        _("Put it in place, add the date if you need it, and press Sign."),
    ),
    keywords=_(
        "signature, add signature, e-sign, autograph, initials, handwriting, date, contract"
    ),
    icon="signature",
    suffix=_("signed"),
    appends=Append("comments"),
    rank=5,
    popular=True,
    asks=Ask("input_needed", _("Make a signature, place it on a page, and press Sign.")),
    panel="sign",
)
async def sign_pdf(document: Document, options: Options) -> Document:
    """Put a handwritten signature and a date on pages. The person draws, types or picks it and
    places it in the page. It is a picture, not a digital certificate."""
    marks = marks_for(document, options.marks)
    if not marks:
        raise InvalidInput(_("Nothing is placed in this file yet. Put a signature on a page."))
    burn = not keeps_signatures(document, "comments")
    await place_marks(document, marks, options.pictures, burn=burn, description="Signature")
    document.notify(NOT_CERTIFIED)
    return document


@query
def proposal(document: Document, options: Options) -> Proposal:
    from lembar.pdf.operations.free_space import FreeSpace
    from lembar.pdf.reading.search.named import NamedMatcher

    finder, places = Finder(document, None, annotations=False), []
    matches = finder.find(NamedMatcher([options.near]))
    # "Signature" in a sentence is seldom the place to sign, and the last place most often is.
    for match in reversed(matches):
        room = FreeSpace(document.pages[match.page], finder.search.readings(match.page))
        place = finder.place_of(match)
        spot = room.for_signature(place.boxes[-1], _SIGNATURE_WIDTH, _SIGNATURE_HEIGHT)
        place.written_in = spot.box
        places.append((spot, place))
    places.sort(key=lambda pair: (not pair[0].is_clear, pair[0].is_elsewhere))
    return finder.proposal([place for _spot, place in places], [] if places else [options.near])


@query
def letters(_file: InputFile, options: TextOutlineOptions) -> TextOutline:
    return text_outline(options)
