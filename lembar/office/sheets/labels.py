"""The words by which statements and invoices name their sums. They match `folded` text."""

import re

OPENING = re.compile(
    r"\b(?:(?:opening|previous|beginning|starting|start|old|initial) balance|saldo awal"
    r"|anfangs(?:saldo|bestand)|alter (?:saldo|kontostand)|ancien solde|solde (?:initial|precedent)"
    r"|saldo (?:inicial|anterior|iniziale)|beginsaldo|vorig saldo)\b"
)
CARRIED = re.compile(
    r"\b(?:(?:brought|carried) (?:forward|fwd|over)|balance forward|[bc]/f(?:wd)?"
    r"|(?:closing|ending|end|new|final) balance|saldo (?:akhir|final|finale|pindahan)|ubertrag"
    r"|endsaldo|neuer (?:saldo|kontostand)|a reporter|nouveau solde|solde final|suma y sigue"
    r"|eindsaldo|nieuw saldo)\b"
)
"""A balance that only repeats the one before."""

_TOTAL = (
    r"(?:sub|sous)?[ -]?(?:total[es]?|totaal|totaux)|jumlah|(?:zwischen|gesamt|end)?summe"
    r"|gesamt(?:betrag)?|insgesamt|suma"
)
TOTAL = re.compile(rf"^(?:{_TOTAL})\b|\b(?:{_TOTAL})\W*$")
PLAIN_TOTAL = re.compile(
    rf"(?:grand |page |invoice )?(?:{_TOTAL})(?: (?:amount|due|general|ht))?(?: \(?\w{{3}}\))?\W*"
)
"""Of all the rows above, as "Total paid" and "Total VAT" are not."""
ADJUSTMENT = re.compile(
    r"%|\b(?:tax\w*|vat|gst|ppn|pph|pajak|mwst|ust|tva|btw|iva|discount|diskon|rabatt|remise"
    r"|korting|descuento|desconto|less|paid|deposit|net|netto|incl\w*|of which|thereof|davon"
    r"|dont|waarvan)\b"
)
"""A row that a total may add, take away or leave out."""

BALANCE = re.compile(r"\b(?:balance|bal|saldo|solde|kontostand|running total|sisa)\b")
MONEY = re.compile(
    r"\b(?:amount|debit|debet|credit|kredit|betrag|montant|importe|importo|bedrag|jumlah|mutasi)"
)
DIFFERENCE = re.compile(r"chang|chg|diff|growth|increase|varia|anderung|perubahan|selisih|\+/-")
"""A column that is worked out from a series, and may skip what the series does not show."""
CONTINUED = re.compile(r"continu|\bcont'?d\b|fortsetzung|lanjutan|bersambung|vervolg|\(suite\)")
