"""Applies revisions to a document's pages, and says what that changed besides."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from lembar.base.errors import Notice
from lembar.base.messages import _
from lembar.pdf.content.resource_usage import drop_undrawn
from lembar.pdf.document.annotations.entries import subtype_of
from lembar.pdf.document.annotations.removal import remove_annotations
from lembar.pdf.document.document import Document, Page
from lembar.pdf.document.struct_tree.descriptions import forget_descriptions
from lembar.pdf.document.xfa import remove_xfa
from lembar.pdf.graphics.appearances.annotations import paint_appearance
from lembar.pdf.graphics.appearances.fonts import AppearanceFonts
from lembar.pdf.graphics.text import Typesetter
from lembar.pdf.operations.editing.annotations import entries_for, moved_annotations
from lembar.pdf.operations.editing.block_edit import BlockEdit
from lembar.pdf.operations.editing.pages import EditablePage
from lembar.pdf.operations.editing.pictures import PictureChange
from lembar.pdf.operations.editing.rewriting import PageRewriter
from lembar.pdf.syntax.objects import Dictionary, dicts_in, put, shallow_copy

_ANNOTATIONS_REMOVED = Notice(
    "annotations_removed", _("A link or a highlight went with the words that it was on.")
)


class Editor:
    """It writes to copies of the pages, so that those still to be read are as they were."""

    def __init__(self, document: Document, typesetter: Typesetter) -> None:
        """New objects go into the document, which for a preview is not that of the pages."""
        self._document = document
        self._rewriter = PageRewriter(document, typesetter)
        self._appearance_fonts = AppearanceFonts(document, typesetter)
        self._copies: list[tuple[Dictionary, Dictionary]] = []
        self._orphans: list[Dictionary] = []
        self._substituted: set[str] = set()
        self._overflowing: list[int] = []

    def edit(
        self,
        page: EditablePage,
        revisions: Sequence[BlockEdit],
        pictures: Sequence[PictureChange] = (),
    ) -> Page:
        """Gives the page as it will be."""
        original = page.text_page.page
        copy = shallow_copy(original)
        self._rewriter.apply(page, revisions, pictures, copy)
        self._copies.append((original, shallow_copy(copy)))
        annotations = {id(it): it for it in dicts_in(original.get("/Annots"))}
        for annotation, areas in moved_annotations(original, revisions):
            if not areas:
                self._orphans.append(annotations.pop(id(annotation)))
                continue
            annotations[id(annotation)] = moved = shallow_copy(annotation)
            put(moved, entries_for(annotation, areas))
            if subtype_of(moved) != "/Link":
                paint_appearance(self._document, moved, self._appearance_fonts)
            self._copies.append((annotation, moved))
        put(copy, {"/Annots": list(annotations.values())})
        self._substituted.update(*(it.substituted for it in revisions))
        if any(revision.overflows for revision in revisions):
            self._overflowing.append(page.index + 1)
        return copy

    def commit(self) -> None:
        for original, copy in self._copies:
            put(original, dict.fromkeys(original.keys() - copy.keys()) | copy)
        document, replaced = self._document, self._rewriter.successors
        forget_descriptions(document, self._rewriter.tagged, replaced.keys())
        remove_annotations(document, self._orphans)
        remove_xfa(document)
        if replaced:
            drop_undrawn(document, replaced)
        for notice in self._notices():
            document.notify(notice)

    def _notices(self) -> Iterator[Notice]:
        if self._substituted:
            yield Notice(
                "font_substituted",
                _("The file's font lacks some of the new letters, so they are in a similar one."),
                _("The fonts are: {fonts}.", fonts=", ".join(sorted(self._substituted)) or "?"),
            )
        if self._overflowing:
            yield Notice(
                "text_overflows",
                _(
                    "Some text no longer fits, and runs into what is next to it, first on page "
                    "{page}. Shorten it, or give it a wider box in Edit text.",
                    page=self._overflowing[0],
                ),
            )
        if self._orphans:
            yield _ANNOTATIONS_REMOVED


@contextmanager
def editing(document: Document) -> Iterator[Editor]:
    """The pages change when the block ends."""
    with Typesetter(document) as typesetter:
        editor = Editor(document, typesetter)
        yield editor
    editor.commit()
