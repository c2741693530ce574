"""The option that every tool shares which reads scans."""

from collections.abc import Mapping

from lembar.base.messages import _
from lembar.base.ocr_languages import LANGUAGE_LABELS, LANGUAGE_OF_LOCALE
from lembar.framework.options import Option


def languages_option(
    shown_when: Mapping[str, tuple[object, ...]] | None = None, *, advanced: bool = False
) -> Option:
    return Option(
        _("Languages"),
        "The languages of the text, as Tesseract's codes. Each one more makes it slower.",
        hint=_("Choose only those in the document. Each is downloaded when first used."),
        choices=LANGUAGE_LABELS,
        minimum=1,
        advanced=advanced,
        shown_when=shown_when or {},
        local_defaults={locale: [code] for locale, code in LANGUAGE_OF_LOCALE.items()},
    )
