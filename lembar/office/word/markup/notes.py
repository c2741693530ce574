"""Footnotes (17.11) and comments (17.13.4)."""

from collections import Counter
from collections.abc import Callable, Iterable

from lembar.office.package import escaped
from lembar.office.word.markup.elements import part, plain_run, twips, when
from lembar.office.word.pagination.page_edges import FOOTNOTE_SEPARATOR
from lembar.office.word.plan import Comment, ParagraphPlan, Run

_SEPARATORS = "".join(
    f'<w:footnote w:type="{kind}" w:id="{number}"><w:p><w:pPr><w:spacing w:before="0" '
    f'w:line="{twips(FOOTNOTE_SEPARATOR)}" w:lineRule="exact"/></w:pPr><w:r><w:{kind}/></w:r></w:p>'
    "</w:footnote>"
    for number, kind in enumerate(("separator", "continuationSeparator"), -1)
)
_LONGEST_AUTHOR = 255


class Footnotes:
    def __init__(self, write: Callable[[list[ParagraphPlan]], str]) -> None:
        self._write = write
        self.written: list[str] = []
        self._counted: set[ParagraphPlan] = set()

    def call(self, mark: str, note: list[ParagraphPlan], look: str) -> str:
        """Word counts it, if that gives the same mark."""
        is_counted = mark == str(len(self._counted) + 1) and note[0].label is not None
        if is_counted:
            self._counted.add(note[0])
        content = self._write(note)
        self.written.append(f'<w:footnote w:id="{len(self.written) + 1}">{content}</w:footnote>')
        reference = f'<w:footnoteReference w:id="{len(self.written)}"/>'
        if not is_counted:
            reference = (
                reference.replace(" ", ' w:customMarkFollows="1" ') + f"<w:t>{escaped(mark)}</w:t>"
            )
        style = when("superscript" in look, '<w:rStyle w:val="FootnoteReference"/>')
        return f"<w:r><w:rPr>{style}{look}</w:rPr>{reference}</w:r>"

    def is_counted(self, note: ParagraphPlan) -> bool:
        return note in self._counted

    def xml(self) -> str:
        return part("footnotes", _SEPARATORS + "".join(self.written))


class Comments:
    def __init__(self, paragraphs: Iterable[ParagraphPlan]) -> None:
        runs = (run for it in paragraphs for run in it.runs)
        self._unwritten = Counter(comment for it in runs for comment in it.comments)
        """How many of each one's runs are still to come."""
        self._numbers: dict[Comment, int] = {}

    def __bool__(self) -> bool:
        return bool(self._numbers)

    def are_missing_from(self, written: Iterable[ParagraphPlan]) -> bool:
        """One on a table's repeated header is, as that row is written only once."""
        runs = (run for it in written for run in it.runs) if self._unwritten else ()
        return any(it not in self._numbers for run in runs for it in run.comments)

    def around(self, run: Run, xml: str) -> str:
        for comment in run.comments:
            if comment not in self._numbers:
                xml = f'<w:commentRangeStart w:id="{len(self._numbers)}"/>{xml}'
            number = self._numbers.setdefault(comment, len(self._numbers))
            self._unwritten[comment] -= 1
            if not self._unwritten[comment]:
                xml += f'<w:commentRangeEnd w:id="{number}"/>'
                xml += f'<w:r><w:commentReference w:id="{number}"/></w:r>'
        return xml

    def xml(self) -> str:
        return part("comments", "".join(map(_comment, self._numbers, self._numbers.values())))


def _comment(comment: Comment, number: int) -> str:
    paragraphs = "".join(
        f'<w:p><w:pPr><w:pStyle w:val="CommentText"/></w:pPr>{plain_run(it)}</w:p>'
        for it in comment.text.splitlines()
    )
    date = when(comment.date, f' w:date="{comment.date}"')
    author = escaped(comment.author[:_LONGEST_AUTHOR])
    return f'<w:comment w:id="{number}" w:author="{author}"{date}>{paragraphs}</w:comment>'
