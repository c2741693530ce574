"""The languages that OCR reads. The build ships `@tesseract.js-data/<code>` for most."""

from typing import Literal

from lembar.base.messages import Message, _

OcrLanguage = Literal[
    "eng", "ind", "ara", "chi_sim", "nld", "fra", "deu", "hin", "ita",
    "jpn", "kor", "pol", "por", "rus", "spa", "tur", "vie",
]  # fmt: skip
LANGUAGE_LABELS: dict[OcrLanguage, Message] = {
    "eng": _("English"),
    "ind": _("Indonesian"),
    "ara": _("Arabic"),
    "chi_sim": _("Chinese (simplified)"),
    "nld": _("Dutch"),
    "fra": _("French"),
    "deu": _("German"),
    "hin": _("Hindi"),
    "ita": _("Italian"),
    "jpn": _("Japanese"),
    "kor": _("Korean"),
    "pol": _("Polish"),
    "por": _("Portuguese"),
    "rus": _("Russian"),
    "spa": _("Spanish"),
    "tur": _("Turkish"),
    "vie": _("Vietnamese"),
}
INCLUDED_LANGUAGES = ("rus",)
"""Their models are in `hosts/native/ocr_models`, as not every registry has their packages."""
LANGUAGE_OF_LOCALE: dict[str, OcrLanguage] = {
    "id": "ind",
    "ar": "ara",
    "zh": "chi_sim",
    "es": "spa",
    "pt": "por",
}
"""By the first part of the page's language tag."""
