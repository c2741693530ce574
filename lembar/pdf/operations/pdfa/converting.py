"""Makes a document PDF/A. Each step meets its clauses, or refuses."""

from lembar.base.errors import DamagedFile
from lembar.base.host import Track
from lembar.base.messages import _
from lembar.pdf.document.document import Document
from lembar.pdf.document.signatures import remove_signatures
from lembar.pdf.operations.pdfa.attachments import conform_attachments, part_for_attachments
from lembar.pdf.operations.pdfa.catalog import conform_catalog
from lembar.pdf.operations.pdfa.colours import conform_colours
from lembar.pdf.operations.pdfa.content import ContentSurvey
from lembar.pdf.operations.pdfa.fonts.conforming import conform_fonts
from lembar.pdf.operations.pdfa.interaction import conform_interaction
from lembar.pdf.operations.pdfa.metadata import conform_metadata
from lembar.pdf.operations.pdfa.objects import conform_objects
from lembar.pdf.operations.pdfa.refusal import cannot_conform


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
        raise cannot_conform(cause) from problem
    document.kept_claims.add("PDF/A")
