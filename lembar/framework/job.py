"""What a running tool is handed besides its input and options, and what it hands back."""

from bisect import bisect_left
from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

from lembar.base.errors import LembarError, Notice, Refusal
from lembar.base.files import InputFile
from lembar.base.host import Item, Piece, host
from lembar.base.messages import Message, _
from lembar.framework.options import FileId
from lembar.pdf.document.document import Document, Standard
from lembar.pdf.document.opener import open_document
from lembar.pdf.document.stand_in import ScanStandIn


class Share(NamedTuple):
    position: int = 0
    """Counted from 0."""
    workers: int = 1


class PieceMade(BaseException):
    """Ends a worker's share of a job. It is no error, so nothing that catches those stops it."""

    def __init__(self, pickled: bytes) -> None:
        self.pickled = pickled


@dataclass(frozen=True)
class Output:
    """One file of a result, named `<input's stem>-<suffix>.<extension>`."""

    content: Document | bytes
    """Bytes are for other formats, and for a PDF that the tool has saved in order to check it."""
    suffix: str | None = None
    """Holds nothing from a document, as agents see it. By default the tool's own."""
    extension: str = "pdf"
    title: str | None = None
    """Words from the document, such as a chapter's. For the person they replace the suffix."""
    own_name: str | None = None
    """A whole file name from the document, such as an attachment's. For the person alone."""
    new_stem: Callable[[str], str] | None = None
    """Rewrites the input's stem, in the person's name and in the agent's."""


@dataclass(frozen=True)
class CheckResult:
    """What a check says of one thing, for Python and the shell. The page never gets it."""

    file_id: str
    code: str
    is_fault: bool
    message: str
    details: Mapping[str, object]


@dataclass
class Job:
    files: Mapping[str, InputFile] = field(default_factory=dict)
    """Every file of the job by id, those in supporting roles too."""
    preview_page: int | None = None
    """Set for a live preview: only this output page, counted from 0, will be looked at."""
    batch: Sequence[InputFile] = ()
    """The files that the tool runs on, in order. A preview makes the result of only one."""
    kept_claims: tuple[Standard, ...] = ()
    notices: list[Notice] = field(default_factory=list)
    summaries: list[Message] = field(default_factory=list)
    """What was done, for an agent, which cannot look at the result."""
    carried: dict[str, int] = field(default_factory=dict)
    """What is worked out once for a whole batch."""
    collected: dict[str, Any] = field(default_factory=dict)
    """By file id: what a tool that `combines` has found so far."""
    late_notices: list[tuple[str, Notice]] = field(default_factory=list)
    """What it says of single files as it finishes, each with that file's id."""
    reports: list[Any] = field(default_factory=list)
    """Plain data for the tool's result panel. For the person alone."""
    check_results: list[CheckResult] = field(default_factory=list)
    opened: list[Document] = field(default_factory=list)
    opener: Callable[[InputFile], Document] = open_document
    """A panel's questions share one open document, so they must not change it."""
    recognised_text: dict[str, Mapping[int, ScanStandIn]] = field(default_factory=dict)
    """By file id: the words of its scans, for the documents that are opened."""
    recognitions: dict[str, str] = field(default_factory=dict)
    """What OCR has found, as JSON, by file id, languages and page. No page is read twice."""
    scanned_pages: list[int] | None = None
    """Those in `recognitions`, once it is known that no other page is a scan."""
    share: Share = field(default_factory=Share)
    """Which of how many workers this is, where a tool `divides` its work."""
    pieces: list[bytes] = field(default_factory=list)
    """What those workers made, in their order, for the run that joins them."""
    files_done: int = 0
    files_total: int = 1

    def file(self, file_id: FileId) -> InputFile:
        return self.files[file_id.typed]

    def open(self, file: InputFile, *, salvage: bool = False) -> Document:
        try:
            document = open_document(file, salvage=True) if salvage else self.opener(file)
            _refuse_xfa_only(document)
        except LembarError as problem:
            problem.file_id = file.id
            raise
        document.kept_claims.update(self.kept_claims)
        document.recognised_text = self.recognised_text.get(file.id, document.recognised_text)
        self.opened.append(document)
        return document

    def notify(self, notice: Notice) -> None:
        if notice not in self.notices:
            self.notices.append(notice)

    def progress(self, done: int, total: int) -> None:
        """Progress within the file at hand, usually in pages."""
        if self.files_total == 1:
            host().report_progress(done, total)
        else:
            host().report_progress(self.files_done + done / max(total, 1), self.files_total)

    def share_of(
        self, items: Sequence[Item], cost: Callable[[Item], int] | None = None
    ) -> Sequence[Item]:
        """This worker's run of the items. The runs of all workers, in order, are the whole.

        They are of about equal length, or else of about equal `cost`.
        """
        position, workers = self.share
        if cost is None or workers == 1:
            return items[len(items) * position // workers : len(items) * (position + 1) // workers]
        bounds = list(accumulate((max(cost(it), 1) for it in items), initial=0))
        middles = [(start + end) / 2 / bounds[-1] * workers for start, end in pairwise(bounds)]
        return items[bisect_left(middles, position) : bisect_left(middles, position + 1)]

    def gather(self, items: Sequence[Item], work: Callable[[Sequence[Item]], Piece]) -> list[Piece]:
        """What `work` makes of each run of the items: one run, unless workers share the job.

        It may happen in another process, so nothing may depend on what it changes or notifies, and
        its piece must be one that can be pickled. That may refer to the objects that the job's
        documents had before. Only a job's first call is shared.
        """
        return self._take_pieces() if self.pieces else self._hand_in(work(self.share_of(items)))

    async def gather_async(
        self,
        items: Sequence[Item],
        work: Callable[[Sequence[Item]], Awaitable[Piece]],
        cost: Callable[[Item], int] | None = None,
    ) -> list[Piece]:
        """As `gather`, for work that awaits, as encoding a picture does."""
        if self.pieces:
            return self._take_pieces()
        return self._hand_in(await work(self.share_of(items, cost)))

    def _hand_in(self, piece: Piece) -> list[Piece]:
        if self.share.workers == 1:
            return [piece]
        from lembar.framework.pieces import pickled

        raise PieceMade(pickled(piece, [it.store for it in self.opened]))

    def _take_pieces(self) -> list[Any]:
        from lembar.framework.pieces import unpickled

        pieces, self.pieces = self.pieces, []
        return [unpickled(piece, [it.store for it in self.opened]) for piece in pieces]

    def track(self, items: Sequence[Item]) -> Iterator[Item]:
        """The items, with progress reported as each is taken."""
        for done, item in enumerate(items):
            self.progress(done, len(items))
            yield item


def _refuse_xfa_only(document: Document) -> None:
    if document.is_xfa_only:
        raise Refusal(
            "xfa_form",
            _(
                "This is an XFA form: its pages are only a placeholder, and Adobe Reader draws "
                "the real form. Print it to PDF from Adobe Reader, then use that copy."
            ),
        )
