from typing import Annotated

import msgspec

from lembar.base.errors import InvalidInput, Notice, Refusal
from lembar.base.messages import UserText, _, ngettext
from lembar.base.page_ranges import ALL_PAGES
from lembar.framework.declaration import query, tool
from lembar.framework.job import Job
from lembar.framework.options import Option, Pages
from lembar.framework.proposals import Finder, Proposal, SearchingOptions, terms_not_found
from lembar.pdf.document.document import Document
from lembar.pdf.graphics.text import require_glyphs
from lembar.pdf.operations.editing.editor import editing
from lembar.pdf.operations.editing.pages import EditablePages
from lembar.pdf.operations.editing.replacer import Replacer, TextReplacement
from lembar.pdf.operations.editing.replacing import occurs_off_the_pages, revisions_for
from lembar.pdf.reading.search.search import Match

from ..search_options import MOST_TERMS, WholeWords

_NOT_EDITABLE = _(
    "Words in a scan or in vertical writing cannot be retyped. Annotate PDF can write over them."
)
_ALSO_ELSEWHERE = Notice(
    "also_off_the_pages",
    _("The old words are also in a field, a comment, a bookmark or a property, and stay there."),
)


class Options(SearchingOptions):
    replacements: Annotated[
        list[TextReplacement],
        Option(
            _("Replacements"),
            "Each has the words to find and those to replace them with. Digits, signs, hyphens, "
            "spaces and capitals match as typed.",
            hint=_("Small letters also find capitals. An empty replacement deletes."),
            maximum=MOST_TERMS,
            searches=True,
        ),
    ] = msgspec.field(default_factory=list)
    whole_words: WholeWords = True
    pages: Pages = ALL_PAGES

    @property
    def replacer(self) -> Replacer:
        return Replacer(self.replacements, whole_words=self.whole_words)


@tool(
    title=_("Find and replace"),
    summary=_("Change a name, a date or a phrase wherever it is printed."),
    action=_("Replace"),
    how_to=(
        _("Choose a PDF, and type what to find and what to put in its place."),
        _("Look over the matches, and untick any that should stay."),
        _("Press Replace, and download the result."),
    ),
    keywords=_("replace text, change the date, rename, substitute, swap words, search"),
    icon="replace",
    suffix=_("edited"),
    rank=4,
    panel="proposal",
)
def replace_text(document: Document, options: Options, job: Job) -> Document:
    """Replace words that are printed on the pages with others, in the same font, and reflow their
    paragraphs. Use it to change a date or a name. To hide something securely, use redact_pdf."""
    assert document.file
    if not (replacer := options.replacer):
        raise InvalidInput(_("Type the words to find."), option="replacements")
    require_glyphs(UserText(" ".join(it.replace for it in options.replacements)))
    finder = Finder(document, job, annotations=False)
    pages = EditablePages(document, finder.search.reader)
    dropped = set(options.dropped.get(document.file.id, ()))
    found: list[Match] = []
    replaced = in_compounds = 0
    with editing(document) as editor:
        for index in finder.pages(options.pages.distinct(len(document.pages))):
            matches = finder.search.on_page(index, replacer)
            found += matches
            in_compounds += _count_in_compounds(finder, index, replacer)
            if kept := [it for it in matches if it.id not in dropped and not it.look.is_invisible]:
                revisions, count = revisions_for(pages.page(index), kept, replacer)
                editor.edit(pages.page(index), revisions)
                replaced += count
        if in_compounds and not found:
            raise Refusal("no_match", _left_in_compounds(in_compounds).message)
        whole = [finder.place_of(it) for it in found if not it.is_continuation]
        wanted = len(finder.approved(whole, options))
        if not replaced:
            raise Refusal("not_editable", _NOT_EDITABLE)
    message = ngettext("{count} match was replaced.", "{count} matches were replaced.", replaced)
    job.notify(Notice("text_replaced", message, tone="success"))
    if left := wanted - replaced:
        message = ngettext(
            "{count} match was left as it is.", "{count} matches were left as they are.", left
        )
        job.notify(Notice("not_replaced", message, _NOT_EDITABLE))
    if in_compounds:
        job.notify(_left_in_compounds(in_compounds))
    if missing := replacer.missing(match.sought for match in found):
        job.notify(terms_not_found(missing, len(options.replacements)))
    if occurs_off_the_pages(document, replacer):
        job.notify(_ALSO_ELSEWHERE)
    return document


def _count_in_compounds(finder: Finder, index: int, replacer: Replacer) -> int:
    if not finder.search.may_hold(index, replacer):
        return 0
    return replacer.count_in_compounds(finder.search.readings(index).flow.text)


def _left_in_compounds(count: int) -> Notice:
    message = ngettext(
        "In {count} place the words are part of a longer word, number or address, and were left. "
        "To change it, type all of it.",
        "In {count} places the words are part of a longer word, number or address, and were left. "
        "To change one, type all of it.",
        count,
    )
    return Notice("compounds_left", message)


@query
def proposal(document: Document, options: Options) -> Proposal:
    finder, replacer = Finder(document, None, annotations=False), options.replacer
    matches = finder.find(replacer, options.pages.distinct(len(document.pages)))
    places = [finder.place_of(it, replacer.new_text(it)) for it in matches]
    return finder.proposal(places, replacer.missing(it.sought for it in matches))
