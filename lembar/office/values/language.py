"""A document's language, from its words and its tag, and how that language writes values."""

import re
from collections import Counter
from dataclasses import dataclass

from lembar.office.values.dates import MONTH_FIRST
from lembar.office.values.printed import folded
from lembar.pdf.reading.cldr import HABITS

_WORDS = {
    "en": "the and of for with from this that are which by were amount price quantity qty value "
    "weight description name number year count sales cost units population",
    "id": "yang dan dengan untuk dari ini pada tidak dalam adalah jumlah harga tanggal keterangan "
    "nama barang satuan nilai berat tahun uraian biaya penduduk",
    "de": "der die und mit von für ist nicht den dem betrag preis menge datum anzahl summe artikel "
    "bezeichnung gewicht jahr wert umsatz rechnung einwohner",
    "fr": "les et pour dans est une sur avec sont aux montant prix quantité désignation libellé "
    "poids année valeur facture produit",
    "es": "el los las y con una por según importe precio cantidad fecha descripción concepto año "
    "nombre producto ventas",
    "pt": "não uma com os ao são em pelo preço quantidade descrição produto nome ano vendas",
    "it": "il gli della che per di sono nel delle importo prezzo quantità descrizione anno "
    "prodotto valore fattura",
    "nl": "het een van voor niet zijn op bedrag prijs aantal omschrijving jaar waarde factuur",
}
_LANGUAGE_OF = {folded(it): language for language, some in _WORDS.items() for it in some.split()}
_SCRIPTS = {"zh": re.compile("[\u4e00-\u9fff]{2}"), "ar": re.compile("[\u0621-\u064a]{3}")}
_WORD = re.compile(r"[^\W\d]{2,}")
_ENOUGH_WORDS = 6
"""So many different telling words are prose. Fewer may be only a table's headings."""
_OF_TWO_HABITS = ("es", "ar")
"""They have a decimal point in some countries, and a comma in others."""


@dataclass(frozen=True)
class DocumentLocale:
    code: str = ""
    decimal_mark: str | None = None
    date_order: str | None = None
    is_sure: bool = False

    @classmethod
    def of(cls, text: str, tag: str, is_on_us_paper: bool) -> "DocumentLocale":
        """Programs tag whatever they print as American English, so words count for more."""
        spoken, count = _spoken_in(text)
        tagged, *rest = tag.strip().replace("_", "-").lower().split("-")
        if tagged in HABITS and spoken and spoken != tagged:
            is_overruled = tagged == "en" or count >= _ENOUGH_WORDS
            if not is_overruled and spoken != "en":
                return cls(spoken)
            tagged = "" if is_overruled else tagged
        if tagged in HABITS:
            local = f"{tagged}-{rest[-1].upper()}" if rest else tagged
            mark, order = HABITS.get(local, HABITS[tagged])
            is_unsaid = local == "en" or (order == MONTH_FIRST and not is_on_us_paper)
            return cls(tagged, mark, None if is_unsaid else order, is_sure=True)
        if not spoken:
            return cls()
        mark, order = HABITS[spoken]
        return cls(
            spoken,
            None if spoken in _OF_TWO_HABITS else mark,
            None if spoken == "en" else order,
            count >= _ENOUGH_WORDS,
        )

    @property
    def own_mark(self) -> str | None:
        """English headings stand over tables from anywhere, so alone they speak against nothing."""
        return self.decimal_mark if self.is_sure or self.code != "en" else None


def _spoken_in(text: str) -> tuple[str, int]:
    """The language with most telling words, and their count. None unless it is far ahead."""
    words = map(folded, set(_WORD.findall(text.lower())))
    counts = Counter(_LANGUAGE_OF[it] for it in words if it in _LANGUAGE_OF)
    counts.update({code: len(set(it.findall(text))) for code, it in _SCRIPTS.items()})
    (first, count), (_second, other) = counts.most_common(2)
    return (first, count) if count and count >= 2 * other else ("", 0)
