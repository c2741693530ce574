"""Stamping over or under a page's content."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

from lembar.base.errors import Notice
from lembar.base.messages import _
from lembar.pdf.document.document import Document, Page
from lembar.pdf.graphics.canvas import Artifact, Canvas
from lembar.pdf.graphics.images.placements import hides_what_is_under
from lembar.pdf.graphics.stamper import Stamper

Stacking = Literal["over", "under"]
_BLENDED = Notice(
    "blended_into_page",
    _(
        "A scan or a filled background would hide anything under it, so on those pages the stamp "
        "is blended into the paper instead. The writing stays on top."
    ),
)


@contextmanager
def on_layer(stamper: Stamper, page: Page, layer: Stacking, artifact: Artifact) -> Iterator[Canvas]:
    is_blended = layer == "under" and hides_what_is_under(page)
    with stamper.on(page, under=layer == "under" and not is_blended, artifact=artifact) as canvas:
        if is_blended:
            canvas.set_opacity(1, "/Multiply")
            Document.of(page).notify(_BLENDED)
            Document.of(page).kept_claims.discard("PDF/A")
        yield canvas
