from typing import Annotated

import msgspec

from lembar.base.errors import InvalidInput
from lembar.base.measures import Colour
from lembar.base.messages import _, ngettext
from lembar.base.page_ranges import ALL_PAGES
from lembar.framework.declaration import Division, query, tool
from lembar.framework.job import Job
from lembar.framework.options import Option, Pages
from lembar.framework.proposals import Finder, Proposal, SearchingOptions, terms_not_found
from lembar.pdf.document.document import Document
from lembar.pdf.operations.highlighting import MarkupStyle, mark_up
from lembar.pdf.reading.search.matcher import Matcher
from lembar.pdf.reading.search.named import NamedMatcher
from lembar.pdf.reading.search.search import Match

from ..search_options import MOST_TERMS, TERMS_HINT, Patterns, PersonsPattern, WholeWords

_YELLOW, _RED = Colour("#ffeb3b"), Colour("#d32f2f")


class Options(SearchingOptions):
    terms: Annotated[
        list[str],
        Option(
            _("Words to mark"),
            "Words or phrases to find, in any letter case.",
            hint=TERMS_HINT,
            maximum=MOST_TERMS,
            searches=True,
        ),
    ] = msgspec.field(default_factory=list)
    style: Annotated[
        MarkupStyle,
        Option(
            _("Style"),
            "How each match is marked.",
            choices={
                "highlight": _("Highlight"),
                "underline": _("Underline"),
                "strike_out": _("Strike out"),
            },
        ),
    ] = "highlight"
    colour: Annotated[
        Colour | None,
        Option(
            _("Colour"),
            "A name or hex. Default: yellow for a highlight, red for a line.",
            hint=_("If it is left empty, highlights are yellow and lines are red."),
            advanced=True,
        ),
    ] = None
    whole_words: WholeWords = True
    patterns: Patterns = msgspec.field(default_factory=list)
    own_pattern: PersonsPattern = None
    pages: Pages = ALL_PAGES

    @property
    def words(self) -> NamedMatcher:
        return NamedMatcher(self.terms, whole_words=self.whole_words)

    @property
    def matchers(self) -> list[Matcher]:
        return list(filter(None, (self.words, Matcher([], self.patterns, self.own_pattern))))


@tool(
    title=_("Highlight words"),
    summary=_("Highlight, underline or strike out every mention of some words."),
    action=_("Mark the words"),
    how_to=(
        _("Choose a PDF, and type the words to mark."),
        _("Look over the matches, and untick any that should stay plain."),
        _("Press Mark the words, and download the result."),
    ),
    keywords=_(
        "highlighter, underline, strike through, cross out, find and mark, search, keywords"
    ),
    icon="text-search",
    suffix=_("highlighted"),
    rank=16,
    panel="proposal",
    divides=Division(),
)
def highlight_text(document: Document, options: Options, job: Job) -> Document:
    """Highlight, underline or strike out every match of words or patterns, as annotations. The
    words stay readable: to remove them, use redact_pdf."""
    if not options.matchers:
        raise InvalidInput(_("Type the words to mark, or choose a pattern."), option="terms")
    finder = Finder(document, job)
    matches = {match.id: match for match in _matches(finder, options)}
    kept = finder.approved(list(map(finder.place_of, matches.values())), options)
    usual = _YELLOW if options.style == "highlight" else _RED
    mark_up(document, (matches[it.id] for it in kept), options.style, options.colour or usual)
    message = ngettext("{count} match was marked.", "{count} matches were marked.", len(kept))
    job.summaries.append(message)
    if missing := options.words.missing(match.sought for match in matches.values()):
        job.notify(terms_not_found(missing, len(options.terms)))
    return document


@query
def proposal(document: Document, options: Options) -> Proposal:
    finder = Finder(document, None)
    matches = _matches(finder, options)
    missing = options.words.missing(match.sought for match in matches)
    return finder.proposal(list(map(finder.place_of, matches)), missing)


def _matches(finder: Finder, options: Options) -> list[Match]:
    matchers, indices = options.matchers, options.pages.distinct(len(finder.document.pages))
    return finder.find_each(matchers, indices) if matchers else []
