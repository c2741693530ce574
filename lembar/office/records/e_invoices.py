"""The XML that a Factur-X, ZUGFeRD or XRechnung invoice carries, in CII or UBL syntax."""

import re
from contextlib import suppress
from datetime import datetime
from decimal import Decimal
from xml.etree.ElementTree import Element, ParseError, TreeBuilder, XMLParser

from lembar.base.errors import LembarError
from lembar.office.records.typing_values import Value
from lembar.pdf.document.document import Document
from lembar.pdf.document.embedded_files import embedded_files
from lembar.pdf.syntax.streams import stream_data

_MOST_BYTES = 20_000_000
"""An invoice may have other files inside its XML."""
_DECIMAL = re.compile(r"-?[0-9]{1,15}(?:\.[0-9]{1,6})?")
_UBL = ("ID", "IssueDate", "LegalMonetaryTotal/TaxInclusiveAmount", "DocumentCurrencyCode")
_PATHS = {
    "CrossIndustryInvoice": (
        "ExchangedDocument/ID",
        "ExchangedDocument/IssueDateTime/DateTimeString",
        "*/*/SpecifiedTradeSettlementHeaderMonetarySummation/GrandTotalAmount",
        "*/*/InvoiceCurrencyCode",
    ),
    "CrossIndustryDocument": (  # ZUGFeRD 1.
        "HeaderExchangedDocument/ID",
        "HeaderExchangedDocument/IssueDateTime/DateTimeString",
        "*/*/SpecifiedTradeSettlementMonetarySummation/GrandTotalAmount",
        "*/*/InvoiceCurrencyCode",
    ),
    "Invoice": _UBL,
    "CreditNote": _UBL,
}
"""By the root's name: where the number, the date, the total and the currency are."""


class _WithoutEntities(TreeBuilder):
    def doctype(self, name: str, public: str | None, system: str | None) -> None:
        raise ParseError  # No invoice has one, and only with one can entities be declared.


def stated_values(document: Document) -> dict[str, Value]:
    """By `number`, `date` and `total`. Nothing if several invoices are attached that differ."""
    found = []
    for file in embedded_files(document):
        if file.name.lower().endswith(".xml"):
            with suppress(LembarError, ParseError, ValueError, LookupError):
                if len(markup := stream_data(file.stream)) <= _MOST_BYTES:
                    parser = XMLParser(target=_WithoutEntities())
                    parser.feed(markup)
                    found.append(_values_in(parser.close()))
    found = [it for it in found if it]
    return found[0] if found and all(it == found[0] for it in found) else {}


def _values_in(root: Element) -> dict[str, Value]:
    if not (paths := _PATHS.get(root.tag.rpartition("}")[2])):
        return {}
    number, day, total, currency = (
        " ".join(root.findtext("/".join(f"{{*}}{it}" for it in path.split("/")), "").split())
        for path in paths
    )
    values = {"number": Value(number)} if number else {}
    with suppress(ValueError):
        values["date"] = Value(datetime.strptime(day.replace("-", "")[:8], "%Y%m%d"))
    if _DECIMAL.fullmatch(total):
        values["total"] = Value(Decimal(total), currency=currency[:3])
    return values
