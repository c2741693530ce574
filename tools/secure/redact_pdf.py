import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import count
from typing import Annotated

import msgspec

from lembar.base.errors import InvalidInput
from lembar.base.files import InputFile
from lembar.base.host import Item, Track
from lembar.base.messages import _
from lembar.framework.declaration import Ask, Division, query, tool
from lembar.framework.job import Job, Output
from lembar.framework.naming import stem_of
from lembar.framework.options import Option
from lembar.framework.proposals import Finder, Proposal, ProposedPlace, SearchingOptions
from lembar.pdf.document.document import Document
from lembar.pdf.document.geometry import Box, PageView
from lembar.pdf.document.opener import open_document
from lembar.pdf.document.signatures import remove_signatures, signed_fields
from lembar.pdf.graphics.rendering import open_as_parsed
from lembar.pdf.operations.redaction import notices
from lembar.pdf.operations.redaction.applying import Redaction, RedactionPlan
from lembar.pdf.operations.redaction.attachments import AttachmentTriage, remove_files
from lembar.pdf.operations.redaction.file_names import without_matches
from lembar.pdf.operations.redaction.finding import (
    RecordingMatcher,
    RedactionCandidates,
    find_for_redaction,
)
from lembar.pdf.operations.redaction.marks import RedactionMarks
from lembar.pdf.operations.redaction.strings import StringScrubber
from lembar.pdf.reading.reader import Reader
from lembar.pdf.reading.search.matcher import Matcher
from lembar.pdf.reading.search.readings import PageKind
from lembar.pdf.reading.search.search import Match, Search

from ..search_options import MOST_TERMS, TERMS_HINT, Patterns, PersonsPattern

_STAGES = 4
_COVERED_SHARE = 0.8
"""A match with more of each of its boxes under drawn areas goes with them."""
# The tags can take longer to read than all the rest, and only repeat the pages.
_SKIPPED_IN_REVIEW = frozenset(("/StructTreeRoot", "/Resources", "/SE", "/AP"))


class RedactionArea(msgspec.Struct, frozen=True):
    page: Annotated[int, msgspec.Meta(ge=0)]
    box: Box


class Options(SearchingOptions):
    reads_pictures = True

    terms: Annotated[
        list[str],
        Option(
            _("Words to remove"),
            "Words or phrases, in any letter case. A long one takes any word that holds it.",
            hint=TERMS_HINT,
            maximum=MOST_TERMS,
            access="private",
            about_file=True,
            searches=True,
        ),
    ] = msgspec.field(default_factory=list)
    patterns: Patterns = msgspec.field(default_factory=list)
    own_pattern: PersonsPattern = None
    keep_attachments: Annotated[
        bool,
        Option(
            _("Keep attachments that cannot be checked"),
            "Keep attached Office files, PDFs, pictures and the like, which may hold the terms.",
            advanced=True,
        ),
    ] = False
    areas: Annotated[
        dict[str, list[RedactionArea]],
        Option(_("Drawn areas"), widget="panel", access="person", about_file=True),
    ] = msgspec.field(default_factory=dict)
    added: Annotated[
        dict[str, list[str]],
        Option(_("Possible matches to remove"), widget="panel", access="person", about_file=True),
    ] = msgspec.field(default_factory=dict)

    @property
    def matcher(self) -> Matcher:
        return Matcher(self.terms, self.patterns, self.own_pattern)

    def clean_stem(self, stem: str) -> str:
        return without_matches(stem, self.matcher, self.terms)


class RedactionReview(Proposal):
    possible: list[ProposedPlace]
    """Single words of the terms. They stay unless the person adds them."""
    elsewhere: int
    name_holds_term: bool
    doomed_attachments: int


@tool(
    title=_("Redact PDF"),
    summary=_("Remove words and areas for good, not just cover them."),
    action=_("Redact"),
    how_to=(
        _("Choose a PDF, then type the words to remove or draw over them."),
        _("Review the marks on the pages, and drop any that should stay."),
        _("Press Redact. All that is under a mark is deleted, and the result is checked."),
    ),
    keywords=_(
        "black out, censor, hide, erase, remove text, confidential, anonymise, personal data"
    ),
    icon="square-asterisk",
    suffix=_("redacted"),
    rank=30,
    panel="redact",
    divides=Division(lambda options: options.matcher),
    asks=Ask("confirm", _("Review the marks on the pages, then press Redact.")),
)
async def redact_pdf(file: InputFile, options: Options, job: Job) -> Output:
    """Permanently remove words, e-mail addresses, or phone, card, account and identity numbers from
    a PDF's pages, images, comments, fields, bookmarks and metadata. A call only proposes: the
    person reviews the marks, may draw more, and presses the button. You are never told what
    matched. Scanned pages are searched too, by OCR."""
    document, matcher, track = job.open(file), options.matcher, _staged_progress(job)
    remove_signatures(document)  # What they showed is now page content, and is searched.
    areas = _marks_of(options.areas.get(file.id, []), document)
    search = Search(Reader(document, annotations=False, covered=True))
    if not (matcher or areas):
        raise notices.nothing_marked(search)
    pages_to_search = range(len(document.pages) if matcher else 0)

    def searched(run: Sequence[int]) -> tuple[RedactionCandidates, dict[int, PageKind]]:
        return find_for_redaction(search, matcher, _in_stage(0, run, job)), search.kinds

    found = RedactionCandidates()
    for candidates, kinds in job.gather(pages_to_search, searched):
        found.extend(candidates)
        search.kinds.update(kinds)
    dropped, added = set(options.dropped.get(file.id, ())), set(options.added.get(file.id, ()))
    matches = [match for match in found.matches if match.id not in dropped]
    matches += [match for match in found.possible if match.id in added]
    spared = [match for match in found.matches if match.id in dropped]
    off_page = RecordingMatcher(matcher)
    attachments = AttachmentTriage(options.keep_attachments)
    attachments.sort(document, off_page, has_areas=bool(areas))
    plan = RedactionPlan(
        off_page, matches, spared, areas, found.pages_with_asides, found.pages_with_unseen
    )
    with open_as_parsed(document) as pdf:
        remove_files(document, attachments.to_remove)
        redaction = Redaction(document, plan, track)
        await redaction.apply(pdf)
    report = redaction.report
    if not (plan.matches or plan.areas or report.elsewhere or attachments.matching):
        raise notices.nothing_marked(search)
    missing = off_page.found_nowhere(found)
    data = await redaction.verified_bytes()
    for notice in (
        *notices.about_the_result(plan, report),
        *notices.about_attachments(attachments),
        *notices.about_the_search(search),
    ):
        job.notify(notice)
    if missing:
        job.notify(notices.found_nowhere(missing))
    left = [it for it in found.possible if it.id not in added and not _is_under(it, areas)]
    if left:
        job.notify(notices.parts_remain(left))
    if _name_holds_match(file, options):
        job.notify(notices.RENAMED)
    return Output(data, new_stem=options.clean_stem)


@query
def find_matches(file: InputFile, options: Options, job: Job) -> RedactionReview:
    document, matcher = _without_signatures(job.open(file)), options.matcher
    finder = Finder(document, None, annotations=False, covered=True)
    found = find_for_redaction(finder.search, matcher, finder.pages())
    off_page, attachments = RecordingMatcher(matcher), AttachmentTriage(options.keep_attachments)
    elsewhere = 0
    if matcher and finder.share_searched == 1:
        elsewhere = len(list(StringScrubber(document, off_page).findings(_SKIPPED_IN_REVIEW)))
        attachments.sort(document, off_page, has_areas=False)
    places = list(map(finder.place_of, found.matches))
    return RedactionReview(
        **msgspec.structs.asdict(finder.proposal(places, off_page.found_nowhere(found))),
        possible=list(map(finder.place_of, found.possible)),
        elsewhere=elsewhere,
        name_holds_term=_name_holds_match(file, options),
        doomed_attachments=len(attachments.to_remove),
    )


@lru_cache(maxsize=1)
def _without_signatures(shown: Document) -> Document:
    """A copy, as other panels ask about the same document."""
    if not (shown.file and signed_fields(shown.catalog)):
        return shown
    copy = open_document(shown.file)
    copy.recognised_text = shown.recognised_text
    remove_signatures(copy)
    return copy


def _staged_progress(job: Job) -> Track:
    """For the passes over the pages that follow the search."""
    stages = count(1)

    def track(items: Sequence[Item]) -> Iterator[Item]:
        return _in_stage(min(next(stages), _STAGES - 1), items, job)

    return track


def _in_stage(stage: int, items: Sequence[Item], job: Job) -> Iterator[Item]:
    """Each stage gets an equal share of the progress."""
    for done, page in enumerate(items):
        job.progress(round(100 * (stage + done / len(items)) / _STAGES), 100)
        yield page


def _marks_of(areas: list[RedactionArea], document: Document) -> dict[int, RedactionMarks]:
    marks: dict[int, RedactionMarks] = {}
    for area in areas:
        box = area.box
        is_sound = all(map(math.isfinite, box.edges)) and box.width > 0 and box.height > 0
        if area.page >= len(document.pages) or not is_sound:
            raise InvalidInput(_("An area is not on any page. Delete it and draw it again."))
        mark = PageView(document.pages[area.page]).user_rectangle(box)
        marks[area.page] = RedactionMarks((*marks.get(area.page, ()), mark))
    return marks


def _is_under(match: Match, areas: dict[int, RedactionMarks]) -> bool:
    return all(
        areas.get(match.page, RedactionMarks()).share_of(mark) > _COVERED_SHARE
        for mark in match.marks
    )


def _name_holds_match(file: InputFile, options: Options) -> bool:
    stem = stem_of(file.name)
    return options.clean_stem(stem) != stem
