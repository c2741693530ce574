"""Finding words, and retyping them as a person would."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate

import msgspec

from lembar.pdf.document.annotations.entries import annotations_of
from lembar.pdf.document.document import Document
from lembar.pdf.document.geometry import centre, contains, grown, touches
from lembar.pdf.document.outline.tree import outline_items
from lembar.pdf.operations.editing.pages import EditablePage
from lembar.pdf.operations.editing.passages import Passage
from lembar.pdf.operations.editing.revision import Revision
from lembar.pdf.operations.editing.splices import Splice, narrowed
from lembar.pdf.reading.scripts import is_unspaced
from lembar.pdf.reading.search.matcher import Hit, Matcher, fold
from lembar.pdf.reading.search.search import Match
from lembar.pdf.syntax.objects import as_text, inherited

_GAP_BETWEEN_LETTERS = re.compile(r"(?<=[^\W\d]) (?=[^\W\d])")
_LONGEST = 5000
_IN_A_NUMBER = re.compile(r"\d[.,]?\d")


class Replacement(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    find: str
    replace: str

    def __post_init__(self) -> None:
        if max(len(self.find), len(self.replace)) > _LONGEST:
            raise ValueError


class Replacer(Matcher):
    """Stricter than a search, as a wrong match would change what the page says."""

    def __init__(self, replacements: Sequence[Replacement], *, whole_words: bool) -> None:
        super().__init__([it.find for it in replacements], whole_words=whole_words)
        self._is_strict = whole_words
        self._replacements: dict[str, list[Replacement]] = defaultdict(list)
        for replacement in replacements:
            self._replacements[fold(replacement.find)].append(replacement)

    def find(self, text: str) -> list[Hit]:
        """Of two that overlap, the first counts, or else the longer."""
        hits: list[Hit] = []
        for hit in sorted(super().find(text), key=lambda it: (it.start, -it.end)):
            if (not hits or hit.start >= hits[-1].end) and self._is_meant(text, hit):
                hits.append(hit)
        return hits

    def new_text(self, match: Match) -> str:
        """Where the page has capitals that the sought words lack, the new ones get them too."""
        if match.is_continuation:
            return ""
        given, found = self._replacements[match.sought], match.text
        chosen = next((it for it in given if it.find.strip() == found), given[0])
        old, new = chosen.find.strip(), unicodedata.normalize("NFC", chosen.replace)
        if old.casefold() == new.casefold():
            return new
        if found.isupper() and len(found) > 1 and not old.isupper():
            return new.upper()
        return new[:1].upper() + new[1:] if found[:1].isupper() and old[:1].islower() else new

    def _is_meant(self, text: str, hit: Hit) -> bool:
        """`1 March` is not in `21 March`, and `apart` is not in `a part`."""
        start, end, sought = hit
        found, typed = text[start:end], self._replacements[sought][0].find
        is_spaced_out = is_unspaced(found) or all(len(it) == 1 for it in found.split())
        gaps = len(_GAP_BETWEEN_LETTERS.findall(found))
        if gaps > len(re.findall(r"[\s-]", typed.strip())) and not is_spaced_out:
            return False
        before, after = text[max(start - 2, 0) : start + 1], text[end - 1 : end + 2]
        is_cut = re.search(_IN_A_NUMBER.pattern + "$", before) or _IN_A_NUMBER.match(after)
        return not (self._is_strict and is_cut)


def revisions_for(
    page: EditablePage, matches: Iterable[Match], replacer: Replacer
) -> tuple[list[Revision], int]:
    """With the count of the matches that they replace. The others are in no passage."""
    splices: dict[Passage, list[Splice]] = defaultdict(list)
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
        count += not match.is_continuation
        # What runs from one passage into the next is all replaced in the first.
        for at, (passage, (start, end)) in enumerate(parts):
            splices[passage].append(Splice(start, end, "" if at else replacer.new_text(match)))
    revisions = [
        Revision(page, passage, list(_tidied(passage.text, some)))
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


def _span_in(
    page: EditablePage, passage: Passage, match: Match, replacer: Replacer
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
    is_part = fold(passage.text[start:end]) in match.sought
    return exact or ((start, end) if is_part else None)


def _tidied(text: str, splices: list[Splice]) -> Iterator[Splice]:
    """Words that only go take one of their spaces with them."""
    done = 0
    for start, end, new in sorted(splices):
        if not new and text[end : end + 1] == " " and text[start - 1 : start] in ("", " "):
            end += 1
        elif (
            not new
            and start > done
            and text[start - 1] == " "
            and not text[end : end + 1].isalnum()
        ):
            start -= 1
        yield from narrowed(text, Splice(start, end, new))
        done = end
