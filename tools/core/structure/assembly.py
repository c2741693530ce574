"""One new document from pages of any documents, in any order, any number of times."""

from collections import Counter
from collections.abc import Sequence

from tools.core import limits
from tools.core.document import EVERY_STANDARD, Document, Page
from tools.core.objects import shallow_copy
from tools.core.structure.annotations import keep_annotations
from tools.core.structure.attachments import join_attachments
from tools.core.structure.destinations import join_destinations
from tools.core.structure.fields import join_fields
from tools.core.structure.labels import join_labels
from tools.core.structure.layers import join_layers
from tools.core.structure.metadata import join_metadata
from tools.core.structure.outline import OutlineMode, join_outlines
from tools.core.structure.resources import prune_resources
from tools.core.structure.shares import Share, Source
from tools.core.structure.tags import join_tags
from tools.core.structure.threads import join_threads


def assemble(pages: Sequence[Page], outline: OutlineMode = "keep") -> Document:
    """The result's `pages` are copies, in the same order. It is for saving, not for reassembly.

    A page that its document does not list, such as one from `new_page`, is taken as it is.
    """
    return Assembler().assemble(pages, outline)


class Assembler:
    """Remembers what it learnt of its sources, which must not change between two calls."""

    def __init__(self) -> None:
        self._sources: dict[Document, Source] = {}

    def source(self, document: Document) -> Source:
        if document not in self._sources:
            self._sources[document] = Source(document)
        return self._sources[document]

    def assemble(self, pages: Sequence[Page], outline: OutlineMode = "keep") -> Document:
        limits.check_page_count(len(pages))
        output = Document.blank()
        output.kept_claims.update(EVERY_STANDARD)
        shares = self._deal(pages, output)
        if shares:
            is_unchanged = list(shares[0].pages) == list(range(len(pages))) and shares[0].is_whole
            _join(shares, outline, is_unchanged)
        return output

    def _deal(self, pages: Sequence[Page], output: Document) -> list[Share]:
        """Copies the pages into the output. The nth use of a page is in its source's nth share."""
        shares: dict[tuple[Source, int], Share] = {}
        uses: Counter[int] = Counter()
        for page in pages:
            source = self.source(Document.of(page))
            index = source.page_index(page)
            if index is None:
                output.pages.append(shallow_copy(page))
                output.add(output.pages[-1])
                output.kept_claims.discard("PDF/X")  # It has no trim box.
                continue
            key = source, uses[id(page)]
            uses[id(page)] += 1
            if key not in shares:
                shares[key] = Share(source, output, first=shares.get((source, 0)))
            shares[key].pages[index] = shares[key].edit(page)
            output.pages.append(shares[key].pages[index])
        return list(shares.values())


def _join(shares: list[Share], outline: OutlineMode, is_unchanged: bool) -> None:
    firsts = [share for share in shares if not share.is_repeat]
    join_destinations(firsts)
    join_metadata(firsts, is_unchanged)
    for share in shares:
        keep_annotations(share)
        if not share.is_whole:
            prune_resources(share)
    join_outlines(firsts, outline)
    join_fields(shares, is_unchanged)
    join_tags(shares)
    join_threads(shares)
    join_labels(shares)
    join_layers(firsts)
    join_attachments(firsts)
    for share in shares:
        share.connect()
        for notice in share.source.document.notices:
            share.output.notify(notice)
