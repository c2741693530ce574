"""Scanned pages are read by every tool that converts or searches, before its function is called."""

from collections.abc import Callable, Collection, Sequence
from typing import Annotated, ClassVar

import msgspec

from lembar.base.errors import LembarError, Notice, Refusal
from lembar.base.files import InputFile
from lembar.base.messages import _, ngettext
from lembar.base.ocr_languages import OcrLanguage
from lembar.base.page_ranges import PageRanges, describe_pages
from lembar.framework.fields import fields_of
from lembar.framework.job import Job
from lembar.framework.ocr_options import languages_option
from lembar.framework.options import Option, ToolOptions
from lembar.pdf.document.document import Document
from lembar.pdf.document.stand_in import ScanStandIn

Recognitions = dict[str, str]
"""As `Job.recognitions`."""


class ScanOptions(ToolOptions, kw_only=True):
    reads_pictures: ClassVar[bool] = False
    """Whether pictures of print on typed pages are read too."""
    keeps_illustrations: ClassVar[bool] = False
    """Whether what is no print stays a picture, though letters were read in it: a signature, a
    logo, and a cover or a poster among typed pages.
    """

    ocr: Annotated[
        bool,
        Option(
            _("Read scanned pages with OCR"),
            "Recognise the words of scanned pages. It takes several seconds a page.",
            hint=_("It takes several seconds for each scanned page."),
            advanced=True,
        ),
    ] = True
    languages: Annotated[list[OcrLanguage], languages_option({"ocr": (True,)}, advanced=True)] = (
        msgspec.field(default_factory=lambda: ["eng"])
    )

    @property
    def reads_scans(self) -> bool:
        """A tool that has searching options reads nothing until one is given."""
        searching = [it.name for it in fields_of(type(self)) if it.option.searches]
        return self.ocr and (not searching or any(getattr(self, name) for name in searching))

    def pages_read(self, count: int) -> list[int]:
        chosen = getattr(self, "pages", None)
        return chosen.distinct(count) if isinstance(chosen, PageRanges) else list(range(count))


class ScanReading:
    """Of one document. It can stop after some pages, and go on later."""

    def __init__(
        self,
        document: Document,
        languages: Sequence[OcrLanguage],
        pictures: bool,
        illustrated: bool = False,
    ) -> None:
        self._illustrated = illustrated
        self._document, self._languages, self._pictures = document, languages, pictures
        self._examined: set[int] = set()
        self.text: dict[int, ScanStandIn] = {}
        """For `Document.recognised_text`."""
        self.doubtful: set[int] = set()
        self.illustrations: set[int] = set()

    async def read(
        self,
        indices: Sequence[int],
        known: Recognitions,
        progress: Callable[[int, int], None],
        at_most: int | None = None,
    ) -> float:
        """Gives the share of the pages that are done. What is recognised is added to `known`."""
        from lembar.pdf.reading.scan_candidates import may_be_scan

        candidates: list[int] = []
        for index in indices:
            if index not in self._examined and len(candidates) != at_most:
                candidates += [index] if may_be_scan(self._document.pages[index]) else []
                self._examined.add(index)
        try:
            if candidates:
                await self._read_candidates(candidates, known, progress)
        except BaseException:
            self._examined.difference_update(candidates)
            raise
        return len(self._examined.intersection(indices)) / len(indices) if indices else 1

    async def _read_candidates(
        self, candidates: list[int], known: Recognitions, progress: Callable[[int, int], None]
    ) -> None:
        from lembar.pdf.graphics.rendering import open_as_parsed
        from lembar.pdf.operations.ocr import scanned_pages
        from lembar.pdf.operations.ocr.stand_ins import RecognisedScan, stand_ins

        document = self._document
        with open_as_parsed(document) as pdf:
            scans = scanned_pages.printed_scans(document, pdf, candidates, pictures=self._pictures)
            read: dict[int, RecognisedScan] = {
                index: msgspec.json.decode(known[self._key(index)], type=RecognisedScan)
                for index in scans
                if self._key(index) in known
            }
            pages = {index: document.pages[index] for index in scans}
            if len(read) < len(pages):
                progress(len(read), len(pages))
            try:
                await scanned_pages.recognise(pdf, pages, self._languages, read, progress)
            except LembarError as problem:
                raise _without_ocr(problem) from problem
            others = [index for index in candidates if self._illustrated and index not in scans]
            earlier: dict[int, RecognisedScan] = {}
            for index, scan in scanned_pages.scans_with_layers(document, pdf, others):
                earlier[index] = scan
                progress(others.index(index) + 1, len(others))
        known.update(
            {self._key(index): msgspec.json.encode(it).decode() for index, it in read.items()}
        )
        read |= earlier
        made = stand_ins(
            document,
            {**scans, **dict.fromkeys(earlier, ())},
            read,
            illustrated=self._illustrated,
            for_covering=self._pictures,
        )
        self.text |= made
        self.doubtful |= {index for index in made if read[index].recognised.is_doubtful}
        self.illustrations |= {
            index for index in made if not (read[index].is_paper or index in earlier)
        }

    def _key(self, index: int) -> str:
        assert self._document.file
        return " ".join([self._document.file.id, *self._languages, str(index)])


async def read_scans(file: InputFile, options: ScanOptions, job: Job) -> list[int]:
    """Gives the pages that are scans."""
    if job.scanned_pages == []:
        return []
    document = job.open(file)
    reading = ScanReading(
        document, options.languages, options.reads_pictures, options.keeps_illustrations
    )
    pages = options.pages_read(len(document.pages))
    await reading.read(job.scanned_pages or pages, job.recognitions, job.progress)
    has_typed_pages = len(reading.text) < len(pages)
    spared = reading.illustrations if options.keeps_illustrations and has_typed_pages else set()
    job.recognised_text[file.id] = {at: it for at, it in reading.text.items() if at not in spared}
    job.opened.remove(document)
    if doubtful := reading.doubtful - spared:
        from lembar.pdf.operations.ocr.scans import low_confidence_notice

        job.notify(low_confidence_notice(doubtful))
    return list(reading.text)


def _without_ocr(problem: LembarError) -> LembarError:
    if problem.code != "engine_unavailable":
        return problem
    message = _(
        "This file has scanned pages. {cause} Or turn off the option ocr, “Read scanned pages "
        "with OCR”, to leave them out.",
        cause=problem.words,
    )
    return LembarError(problem.code, message)


def tell_of_ocr(indices: Collection[int], job: Job) -> None:
    if indices:
        message = ngettext(
            "Page {pages} was read by OCR, which makes mistakes. Check its words and numbers.",
            "Pages {pages} were read by OCR, which makes mistakes. Check their words and numbers.",
            len(indices),
            pages=describe_pages(indices),
        )
        job.notify(Notice("ocr_used", message))


def no_text(options: ScanOptions) -> Refusal:
    return Refusal(
        "no_text",
        _("No words were recognised. Check the languages, or use a sharper scan.")
        if options.ocr
        else _(
            "These pages hold no text. If they are a scan, turn on the option ocr, “Read "
            "scanned pages with OCR”."
        ),
    )
