"""Options that the tools share which look for terms and patterns."""

from typing import Annotated

from lembar.base.messages import _
from lembar.framework.options import Option
from lembar.pdf.reading.search.own_pattern import OwnPattern
from lembar.pdf.reading.search.patterns import PATTERN_LABELS, Pattern

TERMS_HINT = _("One word or phrase on each line. Letter case and accents do not matter.")
MOST_TERMS = 1000

WholeWords = Annotated[
    bool, Option(_("Whole words only"), "False also matches inside longer words and numbers.")
]
Patterns = Annotated[
    list[Pattern],
    Option(
        _("Also find"),
        "Kinds of personal data to find. An account number needs its label beside it.",
        choices=PATTERN_LABELS,
        searches=True,
    ),
]
PersonsPattern = Annotated[
    OwnPattern | None,
    Option(
        _("Your own pattern"),
        "A regular expression to find as well, in any letter case.",
        hint=_("Such as EMP-#####, with a # for each digit, or a regular expression."),
        access="private",
        advanced=True,
        searches=True,
    ),
]
