"""Makes a document PDF/A. Each step meets its clauses, or refuses."""

from lembar.base.errors import DamagedFile
from lembar.base.host import Track
from lembar.base.messages import _
from lembar.pdf.document.document import Document
from lembar.pdf.document.signatures import remove_signatures
from lembar.pdf.operations.archiving.attachments import conform_attachments, part_for_attachments
from lembar.pdf.operations.archiving.catalog import conform_catalog
from lembar.pdf.operations.archiving.colours import conform_colours
from lembar.pdf.operations.archiving.content import ContentSurvey
from lembar.pdf.operations.archiving.fonts.conforming import conform_fonts
from lembar.pdf.operations.archiving.interaction import conform_interaction
from lembar.pdf.operations.archiving.metadata import conform_metadata
from lembar.pdf.operations.archiving.objects import conform_objects
from lembar.pdf.operations.archiving.refusal import not_reached


def make_pdfa(document: Document, part: int | None, track: Track) -> None:
    """Without a part, it is the lowest that keeps all of the file."""
    try:
        remove_signatures(document)
        part = part or part_for_attachments(document)
        conform_metadata(document, part)
        document.kept_claims.discard("PDF/A")  # Until every step is done.
        conform_catalog(document)
        conform_interaction(document)
        conform_attachments(document, part)
        survey = ContentSurvey(document, track)
        conform_fonts(document, survey)
        conform_objects(document)
        conform_colours(document, survey)
    except DamagedFile as problem:
        cause = _("Part of it cannot be decoded, so it cannot be checked. Get another copy.")
        raise not_reached(cause) from problem
    document.kept_claims.add("PDF/A")
