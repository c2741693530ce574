"""One new document from pages of any documents, in any order, any number of times."""

from collections import Counter
from collections.abc import Sequence

from lembar.base import limits
from lembar.pdf.document.assembly.annotations import keep_annotations
from lembar.pdf.document.assembly.attachments import join_attachments, leave_out_attachments
from lembar.pdf.document.assembly.fields import join_fields
from lembar.pdf.document.assembly.metadata import join_metadata
from lembar.pdf.document.assembly.optional_content import join_layers
from lembar.pdf.document.assembly.outline import OutlineMode, join_outlines
from lembar.pdf.document.assembly.page_labels import join_labels
from lembar.pdf.document.assembly.resources import prune_resources
from lembar.pdf.document.assembly.threads import join_threads
from lembar.pdf.document.destinations import join_destinations
from lembar.pdf.document.document import EVERY_STANDARD, Document, Page
from lembar.pdf.document.selection import PageSelection, PageSource
from lembar.pdf.document.struct_tree.joining import join_tags
from lembar.pdf.syntax.objects import shallow_copy


def assemble(pages: Sequence[Page], outline: OutlineMode = "keep") -> Document:
    """The result's `pages` are copies, in the same order. It is for saving, not for reassembly.

    A page that its document does not list, such as one from `new_page`, is taken as it is.
    """
    return Assembler().assemble(pages, outline)


class Assembler:
    """Remembers what it learnt of its sources, which must not change between two calls."""

    def __init__(self, *, makes_parts: bool = False, keep_attachments: bool = True) -> None:
        """A part is for someone who is not to see the other pages, or what is about them."""
        self._makes_parts, self._keeps_attachments = makes_parts, keep_attachments
        self._sources: dict[Document, PageSource] = {}

    def source(self, document: Document) -> PageSource:
        if document not in self._sources:
            self._sources[document] = PageSource(document)
        return self._sources[document]

    def assemble(self, pages: Sequence[Page], outline: OutlineMode = "keep") -> Document:
        limits.check_page_count(len(pages))
        output = Document.blank()
        output.kept_claims.update(EVERY_STANDARD)
        selections = self._copy_pages(pages, output)
        if selections:
            is_unchanged = (
                list(selections[0].pages) == list(range(len(pages))) and selections[0].is_whole
            )
            _join(selections, outline, is_unchanged, self._makes_parts and not is_unchanged)
            if not self._keeps_attachments:
                leave_out_attachments(output)
        return output

    def _copy_pages(self, pages: Sequence[Page], output: Document) -> list[PageSelection]:
        """Copies the pages. The nth use of a page is in its source's nth selection."""
        selections: dict[tuple[PageSource, int], PageSelection] = {}
        uses: Counter[int] = Counter()
        copies: list[Page] = []
        for page in pages:
            source = self.source(Document.of(page))
            index = source.page_index(page)
            if index is None:
                copies.append(shallow_copy(page))
                output.add(copies[-1])
                output.kept_claims.discard("PDF/X")  # It has no trim box.
                continue
            key = source, uses[id(page)]
            uses[id(page)] += 1
            if key not in selections:
                selections[key] = PageSelection(source, output, first=selections.get((source, 0)))
            selections[key].pages[index] = selections[key].edit(page)
            copies.append(selections[key].pages[index])
        output.set_pages(copies)
        return list(selections.values())


def _join(
    selections: list[PageSelection], outline: OutlineMode, is_unchanged: bool, is_part: bool
) -> None:
    firsts = [selection for selection in selections if not selection.is_repeat]
    join_destinations(firsts)
    join_metadata(firsts, is_unchanged)
    for selection in selections:
        keep_annotations(selection)
        if not selection.is_whole:
            prune_resources(selection)
    join_outlines(firsts, outline)
    join_fields(selections, is_unchanged, is_part)
    join_tags(selections)
    join_threads(selections)
    join_labels(selections)
    join_layers(firsts)
    join_attachments(firsts)
    for selection in selections:
        selection.connect()
        for notice in selection.source.document.notices:
            selection.output.notify(notice)
