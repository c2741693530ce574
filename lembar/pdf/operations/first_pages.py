"""Tells the first page of another payslip from the second page of the same one.

Both may bear the same name. Their page numbers settle it, or else their similarity to pages that
are known to open and to close a document.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

_LEADING_WORD = re.compile(r"^([^\W\d_]+)\b(?!,? (?:19|20)\d\d\b)", re.MULTILINE)
"""Of a phrase: a title or a label, and not the month of a date."""
_PAGE_NUMBER = re.compile(
    r"(?:^|\W\s)(?:page|seite|halaman|hal\.|p[aá]gina|стр\.|страница|第)[\s:]{0,3}(\d{1,4})(?!\d)"
    r"|^(\d{1,2}) ?(?:of|von|dari|de|sur|из|/) ?\d{1,2}$",
    re.MULTILINE,
)
_CONTINUED = re.compile(
    r"\b(?:continued|continuation|cont'?d|lanjutan|fortsetzung|continuación|продолжение)\b"
    r"(?! (?:on|over))|\((?:cont\.|suite|续)\)"
)
_LEAST_SIMILARITY = 0.75
"""To a single example, of which it is not known what is the form and what was filled in."""
_CLOSING_WORDS = 3


@dataclass(frozen=True)
class PageFeatures:
    """What a page has in common with others of its kind."""

    labels: tuple[str, ...]
    number: int | None
    says_continued: bool

    @classmethod
    def of(cls, phrases: str) -> "PageFeatures":
        """Each phrase is on a line of its own."""
        text = phrases.casefold()
        numbered = _PAGE_NUMBER.search(text)
        return cls(
            tuple(dict.fromkeys(_LEADING_WORD.findall(text))),
            int(numbered[1] or numbered[2]) if numbered else None,
            bool(_CONTINUED.search(text)),
        )


def verdicts(
    pages: Sequence[PageFeatures], known: Sequence[int], doubtful: Iterable[int]
) -> Iterator[bool | None]:
    """Whether each doubtful page opens a document, as the known ones do. None if it is unclear."""
    firsts = [pages[index] for index in known]
    lasts = [*(pages[index - 1] for index in known[1:]), pages[-1]]
    opening, closing = _SharedLabels.of(firsts), _SharedLabels.of(lasts)
    restarts = all(it.number in (1, None) for it in firsts)
    is_always_said = all(it.says_continued for it in firsts)
    for index in doubtful:
        page = pages[index]
        if restarts and page.number is not None:
            yield page.number == 1
        elif page.says_continued and not is_always_said:
            yield False
        elif opening.fits(page) and closing.fits(pages[index - 1]):
            yield True
        else:
            yield None


@dataclass(frozen=True)
class _SharedLabels:
    """What some pages share."""

    labels: frozenset[str]
    needed: frozenset[str]

    @classmethod
    def of(cls, examples: Sequence[PageFeatures]) -> "_SharedLabels":
        shared = frozenset(examples[0].labels).intersection(*(it.labels for it in examples))
        ends = frozenset((*examples[0].labels[:1], *examples[0].labels[-_CLOSING_WORDS:]))
        return cls(shared, shared if len(examples) > 1 else ends)

    def fits(self, page: PageFeatures) -> bool:
        own = set(page.labels)
        if len(self.labels) < 2:
            # The label of the name is on every page, and says nothing.
            return own == self.labels
        return self.needed <= own and len(self.labels & own) >= _LEAST_SIMILARITY * len(self.labels)
