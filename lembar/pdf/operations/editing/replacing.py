"""Find and replace: turns matches into edits of the text blocks that hold them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import accumulate

from lembar.pdf.document.annotations.entries import annotations_of
from lembar.pdf.document.document import Document
from lembar.pdf.document.geometry import centre, contains, grown, touches
from lembar.pdf.document.outline.tree import outline_items
from lembar.pdf.operations.editing.block_edit import BlockEdit
from lembar.pdf.operations.editing.pages import EditablePage
from lembar.pdf.operations.editing.replacer import Replacer, after_label
from lembar.pdf.operations.editing.splices import Splice, narrowed
from lembar.pdf.operations.editing.text_blocks import TextBlock
from lembar.pdf.reading.search.matcher import fold
from lembar.pdf.reading.search.search import Match
from lembar.pdf.syntax.objects import as_text, inherited


def revisions_for(
    page: EditablePage, matches: Iterable[Match], replacer: Replacer
) -> tuple[list[BlockEdit], int]:
    """With the count of the matches that they replace. The others are in no passage."""
    splices: dict[TextBlock, list[Splice]] = defaultdict(list)
    count = 0
    for match in matches:
        parts = [
            (it, span) for it in page.passages if (span := _span_in(page, it, match, replacer))
        ]
        is_free = all(
            end <= it.start or it.end <= start for own, (start, end) in parts for it in splices[own]
        )
        if not (parts and is_free):
            continue
        if not match.is_continuation:
            count += 1
        for passage, splice in _shared_out(parts, replacer.new_text(match)):
            splices[passage].append(splice)
    revisions = [
        BlockEdit(page, passage, list(_tidied(passage.text, some)))
        for passage, some in splices.items()
        if some
    ]
    return revisions, count


def occurs_off_the_pages(document: Document, replacer: Replacer) -> bool:
    """In a form field, a comment, a bookmark or the document's properties."""
    texts = [
        *document.info.values(),
        *(it.get("/Title") for it, _level in outline_items(document.catalog)),
    ]
    for annotation in annotations_of(document):
        texts += [annotation.get("/Contents"), inherited(annotation, "/V")]
    return any(replacer.find(as_text(it)) for it in texts)


def _shared_out(
    parts: list[tuple[TextBlock, tuple[int, int]]], new: str
) -> Iterator[tuple[TextBlock, Splice]]:
    """Passages that the new words begin with stay as they are. The next takes all the rest."""
    for passage, (start, end) in parts:
        is_last = passage is parts[-1][0]
        if not is_last and (rest := after_label(new, passage.text[start:end])) is not None:
            new = rest
        else:
            yield passage, Splice(start, end, new)
            new = ""


def _span_in(
    page: EditablePage, passage: TextBlock, match: Match, replacer: Replacer
) -> tuple[int, int] | None:
    to_user = passage.frame.to_viewport @ page.view.to_user
    area = grown(to_user.rectangle(passage.extent.edges), passage.size, passage.size)
    if not (marks := [it for it in match.marks if touches(it, area)]):
        return None
    starts = accumulate((len(it.text) for it in passage.pieces), initial=0)
    under = [
        (start, start + len(piece.text))
        for piece, start in zip(passage.pieces, starts, strict=False)
        if piece.letter and any(contains(it, centre(piece.letter.rectangle)) for it in marks)
    ]
    if not under:
        return None
    start, end = under[0][0], under[-1][1]
    # One glyph may stand for several letters, of which the match has only some.
    hits = (it for it in replacer.find(passage.text) if it.sought == match.sought)
    exact = next(((it.start, it.end) for it in hits if it.start < end and start < it.end), None)
    is_part = fold(passage.text[start:end]) in fold(match.sought)
    return exact or ((start, end) if is_part else None)


def _tidied(text: str, splices: list[Splice]) -> Iterator[Splice]:
    """Words that only go take one of their spaces with them."""
    done = 0
    for start, end, new in sorted(splices):
        before, after = text[start - 1 : start], text[end : end + 1]
        if not new and after == " " and before in ("", " "):
            end += 1
        elif not new and start > done and before == " " and not after.isalnum():
            start -= 1
        yield from narrowed(text, Splice(start, end, new))
        done = end
