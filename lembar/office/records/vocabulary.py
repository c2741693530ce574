"""What invoices call things, in English, German, French, Dutch, Spanish, Portuguese, Indonesian,
Chinese and Arabic. The patterns are for text in lower case and without accents or hamzas.
"""

import re


def _words(*choices: str) -> re.Pattern[str]:
    """Any of them, though not as part of a longer Latin word."""
    return re.compile(rf"(?<![a-z])(?:{'|'.join(choices)})(?![a-z])")


# The document and its number.

_INVOICE = (
    r"(?:invoice|inv\.?|(?:schluss|abschlags|teil|jahres)?rechnungs?|rechn\.|factuur|facture"
    r"|(?:handels|ausgangs|sammel|monats|korrektur|storno)rechnungs?|verkoopfactuur"
    r"|fact\.|factura|fatura|faktur(?: pajak)?|nota fiscal|nfs?-e|credit (?:note|memo)|gutschrifts?"
    r"|avoir|credit ?(?:nota|factuur))"
)
_RECEIPT = (
    r"(?:receipt|bill|statement|document|folio|belegs?|quittungs?|dokument|abrechnungs?"
    r"|recu|quittance|piece|nota|bon|declaratie|recibo|documento|k[uw]itansi|tagihan)"
)
_NUMBER = r"(?:number|nummer|numero|nomor|num\.?|nbr\.?|nro\.?|nr\.?|no\.?|n\.? ?[°o]\.?|#|id)"
_ORDER = r"(?:order|bestell|auftrag|commande|pedido|pesanan|订单)"
_OF = r"(?:de (?:la )?|d[aoue] |der |of |van )?"


def _number_of(document: str) -> str:
    """In `No. INV-12` the word is part of the code."""
    before = rf"{_NUMBER} ?{_OF}(?!inv(?![a-z])){document}(?![-/.]?[\d_]|-[a-z])"
    return rf"{document}(?: \(\w+\))?[ .-]*{_NUMBER}|{before}"


def _before_a_code(*choices: str) -> re.Pattern[str]:
    """After a sign the code may follow at once, as in `n°FA12`."""
    return re.compile(rf"(?<![a-z])(?:{'|'.join(choices)})(?:(?<![a-z])|(?![a-z]))")


INVOICE_NUMBER = _before_a_code(
    _number_of(_INVOICE),
    rf"(?:facture|factura|fatura)(?: (?!{_ORDER}|client|contrat|devis)[a-z']+){{1,2}} {_NUMBER}",
    r"r[eg]\.?[ -]{1,2}nr\.?",
    r"[发發]票(?:号码|號碼|编号|号)|رقم (?:ال)?فاتورة(?: الضريبية)?|فاتورة (?:ضريبية )?رقم",
)
RECEIPT_NUMBER = _before_a_code(
    _number_of(_RECEIPT),
    r"invoice ref(?:erence|\.)?|ref(?:erence|\.)? (?:de (?:la )?)?facture",
    r"(?:收据|账单|单据)(?:号码|编号|号)|رقم (?:الايصال|السند)",
)
TITLE = _words(_INVOICE, r"receipt|quittung|recu|recibo|k[uw]itansi|[发發]票|فاتورة")
ORDER = re.compile(_ORDER)
BARE_NUMBER = _before_a_code(f"(?!id){_NUMBER}", "编号|号码|الرقم")
REFERENCE = _before_a_code(
    _number_of("(?:booking|transaction|buchungs|reservation|transaksi)"),
    rf"(?:our )?(?:reference|referenz|referentie|kenmerk|ref\.?)(?: ?{_NUMBER})?",
)
"""What a receipt without a number is known by."""
OF_ANOTHER_DOCUMENT = re.compile(
    r"(?<![a-z])(?:previous|last|related|prior|next|against|original|way|pro ?-?forma"
    r"|vorherige[nr]?"
    r"|letzte[nr]?|nachste[nr]?|ursprungliche[nr]?|zur?|derniere|prochaine|vorige|volgende"
    r"|oorspronkelijke|originele)[ -]+$"
)
"""It stands before a label."""
PAYMENT_OF = re.compile(
    r"(?:payment|(?:be)?zahlung|paiement|reglement|betaling|pago|pagamento|pembayaran)"
    r"(?: (?:of|for|der|fur|de(?: la)?|da|van))? $"
)
"""It stands before an invoice that a bank statement or a remittance only mentions."""
OTHER_MATTER = _words(
    r"due|order(?:ed)?|p\.?o\.?|purchase|customer|client|account|deliver[a-z]*|ship[a-z]*|dispatch"
    r"|payment|service|supply|start|end|expir[a-z]*|renewal|birth|arrival|departure"
    r"|check.?(?:in|out)"
    r"|contract|quot[a-z]*|vat|tax|phone|tel|fax|item|part|serial|room|print(?:ed)?|value",
    r"(?:kunden|auftrag|bestell|liefer|leistung|fallig|vertrag|steuer|artikel|zahlung)[a-z]*",
    r"commande|livraison|echeance|contrat|devis|(?:verval|klant|debiteur|lever|order|betaal)[a-z]*",
    r"vencim[a-z]*|pedido|cliente|entrega|tempo|pesanan|pelanggan|到期|订单|交货|付款|客户",
)
"""Whose number or date a bare `No.` or `Date` may be."""
AFTER_A_NUMBER = _words(r"vom|du|en date du|dated?|of|from|on|van|d\.d\.?|del?|tanggal|بتاريخ")
NO_PREFIX = ("PO", "VAT", "TVA", "BTW", "KVK", "TEL", "FAX", "IBAN", "BP", "BOX", "NO", "NR")
"""Capitals before a figure that are a label, and no part of a code."""

# Its date.

_DATE = r"(?:date|datum|fecha|data|tanggal|tgl\.?)"
INVOICE_DATE = _words(
    rf"{_INVOICE}[ -]?(?:issue )?{_DATE}|{_DATE} {_OF}(?:{_INVOICE}|facturation|facturacion)",
    r"issue date|date (?:of )?issued?|date of issuance|(?:issued|invoiced)(?: on| at)?",
    r"ausstellungsdatum|ausgestellt am|r[eg]\.?[ -]{1,2}datum",
    r"date d'emission|(?:emise?|etablie) le",
    r"datum van uitgifte|uitgiftedatum|fecha (?:de )?(?:emision|expedicion)",
    r"(?:data (?:d[ae] )?)?emissao|tanggal terbit|开票日期|[发發]票日期",
    r"تاريخ (?:اصدار )?الفاتورة|تاريخ الاصدار",
)
RECEIPT_DATE = _words(
    rf"{_RECEIPT}[ -]?{_DATE}|{_DATE} {_OF}{_RECEIPT}|tax (?:point|date)(?: date)?|billed on",
    r"billing date",
    rf"(?:{_INVOICE}|{_RECEIPT}) (?:vom|du|dated|of|van|del)|账单日期",
)
BARE_DATE = _words(_DATE, "dated|日期|التاريخ")
DATE_OF_PAYMENT = _words(
    r"date paid|paid(?: on)?|(?:payment|transaction) date|date (?:of payment|de paiement)",
    r"zahlungsdatum|bezahlt am|payee? le|betaald op|betaaldatum|created(?: on)?|erstellt am",
)
"""A receipt may have no other."""
DATELINE = re.compile(r"(?:(?:fait )?a )?[^\d,:]{2,30}(?:, (?:(?:le|den|am|a) )?| le | den )|le ")
"""The place before the date of a letter."""
ITEM_HEADING = _words(
    r"description|item|qty|quantity|price|rate|beschreibung|bezeichnung|menge|anzahl|pos",
    r"(?:einzel)?preis|designation|libelle|quantite|qte|prix|omschrijving|aantal|prijs",
    r"descripcion|concepto|cantidad|descricao|quantidade|qtd|keterangan|uraian|harga",
    r"数量|单价|الكمية|الوصف",
)

# Its total.

_TAX = (
    r"(?:tax(?:es)?(?! invoice)|vat|[csi]?gst|hst|mwst|ust|(?:mehrwert|umsatz)?steuer(?:betrag)?"
    r"|t\.?v\.?a|b\.?t\.?w|iva|impuestos?|impostos?|ppn|pajak|税额|(?:ال)?ضريبة)"
)
TAX = _words(_TAX)
INCLUDING = _words(
    r"(?:in[ck]l?(?:uding|usive|usief|uido)?\.?|with|after|mit|met|con|com|termasuk)"
    rf"(?: of| all| ges[a-z]*\.?| aller)?[ \d.,%]*{_TAX}"
    r"(?:\.? (?:and|und|&) (?:shipping|versand[a-z]*))?",
    rf"{_TAX} (?:incl[a-z]*|comprises?)|(?:toutes )?taxes comprises|(?:net )?t\.?t\.?c|tvac",
    r"brutto|in[ck]l|含税|شامل(?:ة|ا)? (?:ال)?ضريبة(?: القيمة المضافة)?|مع الضريبة",
)
INVOICE_TOTAL = _words(
    r"grand[ -]?total|invoice (?:total|amount|value)|final (?:amount|total)",
    r"total (?:(?:for|of) )?(?:this )?(?:invoice|bill)",
    r"(?:total )?(?:current|new) charges|total gross|gross total|bill (?:total|amount)",
    r"(?:rechnungs|gesamt|brutto|end|gutschrifts?)(?:end|gesamt)?(?:betrag|summe)|rechnungstotal",
    r"(?:total|montant)(?: total)? (?:de )?(?:la |votre )?facture|total general",
    r"factuur(?:bedrag|totaal)|totaal ?(?:bedrag|factuur(?:bedrag)?)|eindtotaal",
    r"(?:importe|valor) total|total (?:de la |da )?(?:factura|fatura|nota)|total geral",
    r"total (?:tagihan|keseluruhan)|价税合计|总计|總計|总金额",
    r"(?:المجموع|الاجمالي) (?:الكلي|النهايي)",
    r"اجمالي الفاتورة",
)
DUE = _words(
    r"(?:net )?(?:amount|balance|total|payment)(?: now)? (?:due|payable|owing|owed)",
    r"(?:net )?payable",
    r"(?:to|please) pay|to be paid|balance|zu (?:be)?zahlen(?:der)?|zahl(?:ungs)?betrag",
    r"(?:offener|falliger) betrag|restbetrag|(?:net )?a (?:payer|regler)",
    r"(?:montant|total|solde) du$|montant (?:preleve|du prelevement)",
    r"te (?:betalen|voldoen)|openstaand|a pagar|total (?:pem)?bayar(?:an)?|harus dibayar",
    r"应付(?:金额|总额)?|المبلغ المستحق",
)
TOTAL = _words(
    r"totale?s?|totaal|summe|gesamt(?:preis)?|insgesamt|jumlah|合计|合計|المجموع|الاجمالي"
)
AMOUNT = _words(r"amount|betrag|montant|somme|bedrag|importe|valor|金额|المبلغ")
PAID = _words(
    r"paid|(?:pre)?payments?|deposit|charged|received|advance|bezahlt|gezahlt|[a-z]*zahlung(?:en)?",
    r"acomptes?|regle|reglements?|payee?|betaald|voldaan|aanbetaling|pagado|anticipo|pago|dibayar",
    r"uang muka|已付|المدفوع",
)
DISCOUNT = _words(
    r"discounts?|coupon|voucher|rabatt|nachlass|gutschein|remises?|reduction|korting|descuento",
    r"desconto|diskon|potongan|折扣|(?:ال)?خصم",
)
BROUGHT_FORWARD = _words(
    r"previous|prior|last|forward|opening|past due|overdue|arrears|[a-z]*ubertrag|saldovortrag",
    r"vormonat|report|anterieur|precedente?|vorige?|transport|anterior|sebelumnya|上期|السابق",
)
NO_TOTAL = _words(
    _TAX,
    DISCOUNT.pattern,
    BROUGHT_FORWARD.pattern,
    r"sub[ -]?tota+l|zwischen[a-z]*|sous|net|netto[a-z]*|[a-z]*netto|neto|h\.?t|htva|hors|brut",
    r"ex[ck]?l?|exclu[a-z]*|exklusive|before|without|ohne|zzgl|taxable|untaxed|base|sebelum",
    r"savings?|saved|weight|gewicht|poids|qty|quantity|hours|stunden|pages?|points|minimum|after",
    r"late|skonto|shipping|freight|versand[a-z]*|capital|小计|不含税|الفرعي|قبل|غير",
)
"""In a label, any of these makes it that of another amount."""
NET_OF_TAX = re.compile(r" ?\(?(?:h\.?t|netto|excl|zzgl)(?![a-z])")
"""It follows an amount."""
MEASURE = re.compile(r" (?:k?g|lbs?|kwh|[mg]b|km|m[23]?|h|hours|min|points|items|pcs)(?![a-z])")
FILLER = _words(
    AMOUNT.pattern,
    r"in|en|em|the|your|of|is|price|cost|charges?|value|order|sum|euros?|dollars?|rupiah|harga|小写",
)
"""Words that leave `Total` the total. With others it is that of a part, as in `Total calls`."""
