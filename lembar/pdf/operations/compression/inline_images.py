"""A large inline image (ISO 32000, 8.9.7) becomes an image XObject, which can be recoded."""

import re
from contextlib import suppress

from lembar.base.errors import DamagedFile
from lembar.pdf.content.interpreter import ContentScope, is_form
from lembar.pdf.content.rewriter import ContentRewriter, MovedContent, RewrittenStream
from lembar.pdf.content.state import GraphicsState
from lembar.pdf.document.assembly.resources import everything_listed
from lembar.pdf.document.document import Document
from lembar.pdf.syntax.objects import Stream
from lembar.pdf.syntax.streams import encoded_data

_INLINE_IMAGE = re.compile(rb"BI\s*/")
_FEWEST_BYTES = 4096
"""The standard advises that no inline image be larger."""


class _Hoister(ContentRewriter):
    enters_forms = enters_masks = False

    def new_xobject(self, drawn: Stream, state: GraphicsState, at: RewrittenStream) -> bytes | None:
        if drawn.reference or len(encoded_data(drawn)) < _FEWEST_BYTES:
            return None
        return MovedContent(self.replace_xobject(drawn, drawn, at))


def hoist_inline_images(document: Document) -> None:
    hoister = _Hoister(document)
    # A form without resources of its own would lose those that it borrows.
    forms = [it for it in everything_listed(document.pages) if is_form(it) and "/Resources" in it]
    for owner in [*document.pages, *forms]:
        with suppress(DamagedFile):
            scope = ContentScope.of(owner)
            if _INLINE_IMAGE.search(scope.content):
                hoister.rewrite(scope)
