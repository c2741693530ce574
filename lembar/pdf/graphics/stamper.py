"""Adds content streams round a page's own, which stay as they are."""

from collections.abc import Iterator
from contextlib import contextmanager

from lembar.base.errors import DamagedFile
from lembar.pdf.document.document import Document, Page
from lembar.pdf.document.geometry import Matrix, PageView
from lembar.pdf.document.nesting import BALANCED, Enclosure, enclosure_for
from lembar.pdf.graphics.canvas import Artifact, Canvas
from lembar.pdf.graphics.page_xobject import page_as_form
from lembar.pdf.syntax.objects import Reference, as_list, ensure_dict, put, resolve
from lembar.pdf.syntax.streams import page_content

_WORTH_COMPRESSING = 400
"""In bytes. Starting zlib takes longer than making a short stamp, and saves next to nothing."""


class Stamper:
    """One for a document, so that pages with the same stamp share its stream."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._streams: dict[bytes, Reference] = {}

    @contextmanager
    def on(
        self, page: Page, *, under: bool = False, artifact: Artifact | None = None
    ) -> Iterator[Canvas]:
        """A canvas in the page's viewport space. It goes on the page when the block ends."""
        enclosure = None if under or not _contents(page) else self._isolate(page)
        canvas = Canvas(ensure_dict(page, "/Resources"))
        with canvas.saved(PageView(page).to_user), canvas.as_artifact(artifact):
            yield canvas
        stamp = canvas.content + b"\n"
        if enclosure:
            self._surround(page, enclosure.before, enclosure.after + stamp)
        else:
            put(page, {"/Contents": [self._stream(stamp), *_contents(page)]})

    def enclose(self, page: Page, before: bytes, after: bytes) -> None:
        """Puts operators round the page's content. Nothing that it leaves open reaches `after`."""
        enclosure = self._isolate(page)
        self._surround(page, before + enclosure.before, enclosure.after + after)

    def _isolate(self, page: Page) -> Enclosure:
        try:
            enclosure = enclosure_for(page_content(page))
        except DamagedFile:
            return BALANCED  # What cannot be decoded is not drawn either.
        if enclosure is None:
            # In a form, garbled content can spoil only itself.
            canvas = Canvas()
            canvas.place(page_as_form(self._document, page), Matrix())
            put(page, {"/Contents": self._stream(canvas.content), "/Resources": canvas.resources})
        return enclosure or BALANCED

    def _surround(self, page: Page, before: bytes, after: bytes) -> None:
        put(page, {"/Contents": [self._stream(before), *_contents(page), self._stream(after)]})

    def _stream(self, content: bytes) -> Reference:
        if content not in self._streams:
            is_long = len(content) > _WORTH_COMPRESSING
            self._streams[content] = self._document.add_stream(content, compress=is_long)
        return self._streams[content]


def _contents(page: Page) -> list[object]:
    return [stream for stream in as_list(page.get("/Contents")) if resolve(stream) is not None]
