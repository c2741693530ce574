"""Invoices for `invoices.invoice`, each with its number, date and total (model-labelled)."""

DESIGNS = {
    "cloud": ("""
Account number:||*Invoice Summary
296600000123||Invoice Number:|>42100017
Bill to:||Invoice Date:|>August 3 , 2025
||TOTAL AMOUNT DUE ON August 9, 2025
Summary
Service Charges|||>$4.11
Credits|||>$0.00
Total for this invoice|||>$4.11
""", "42100017", "2025-08-03", "4.11"),
    "card receipt": ("""
*Receipt
Invoice number|7F3A21C9-0004
Receipt number|2291-5531
Date of issue|Monday, February 2, 2026
Date due|March 4, 2026
$21.60 USD due March 4, 2026
Description|Qty|>Unit price|>Amount
Pro plan|1|>$20.00|>$20.00
||Subtotal|>$20.00
||Total excluding tax|>$20.00
||Tax (8%)|>$1.60
||Total|>$21.60
||Amount paid|>$21.60
||Amount due|>$0.00
""", "7F3A21C9-0004", "2026-02-02", "21.60"),
    "part paid": ("""
Portland, OR 97201
*Invoice INV/2026/03/0008
*Due Date:|*Invoice Date:|*Source:
04/04/2026|03/05/2026|S00012

Description|Quantity|>Price|>Total
Chair|2|>100.00|>$ 200.00
||Untaxed Amount|>$ 200.00
||Tax 15%|>$ 30.00
||Total|>$ 230.00
||Paid on 03/06/2026|>$ 50.00
||Amount Due|>$ 180.00
""", "INV/2026/03/0008", "2026-03-05", "230.00"),
    "marketplace": ("""
Tax Invoice|Invoice No : # BLR_WF2025100098
Order ID: OD3041750960
Order Date: 15-10-2025
Invoice Date: 02-11-2025
Product|Qty|>Tax|>Total
Cable|1|>40.39|>319.00
Total|1|>40.39|>319.00
||*Grand Total|>Rs. 319.00
""", "BLR_WF2025100098", "2025-11-02", "319.00"),
    "utility": ("""
Account No.|Bill No.|Bill Date|Due Date
5511 2290|880 231 77|12 Jan 2026|2 Feb 2026

Previous balance|||>£210.00
Payment received|||>-£210.00
Total electricity|||>£61.20
Total gas|||>£30.00
VAT at 5%|||>£4.56
Total amount due|||>£95.76
""", "880 231 77", "2026-01-12", "95.76"),
    "hotel": ("""
*INVOICE
Arrival|03/02/26|No.|H-55102
Departure|05/02/26|Date|05/02/26

Date|Description|>Charges|>Credits
03/02/26|Room|>120.00
04/02/26|Room|>120.00
05/02/26|Visa||>240.00
|Total|>240.00|>240.00
|Balance|>0.00 GBP
""", "H-55102", "2026-02-05", "240.00"),
    "discount": ("""
Invoice #1042, dated 3rd May 2026
||Total|>€200.00
||Discount|>-€20.00
||Total|>€180.00
""", "1042", "2026-05-03", "180.00"),
    "running text": ("""
Kundennummer: 100233|||Berlin, 2. Februar 2026
Ihre Bestellung Nr. 9911 vom 20.1.2026
*Rechnung Nr. 123 vom 1.2.2026
Pos|Bezeichnung|>Einzelpreis|>Gesamt
1|Wartung|>1.000,00|>1.000,00
||Summe|>1.000,00 €
||zzgl. 19 % MwSt.|>190,00 €
||*Gesamtbetrag|>1.190,00 €
Zahlbetrag bei 2 % Skonto: 1.166,20 €
""", "123", "2026-02-01", "1190.00"),
    "hosting": ("""
||Kundennr.|47774
||Rechnungsnr.|30060443
||Rechnungsdatum|7. Mai 2025
||Fälligkeitsdatum|21. Mai 2025
Exchange|||>29,18
||Übertrag|>29,18
---
||Rechnungsnr.|30060443
||Total EUR ohne MwSt.|>29,18
||19% MwSt.|>5,54
||Total EUR|>34,72
""", "30060443", "2025-05-07", "34.72"),
    "German headings": ("""
*Rechnung
Auftragsnummer|Rechnungs-Nr.|Lieferdatum|Datum
A-5512|RE 2026-0042|02.03.2026|04.03.2026


>Nettobetrag|>USt. 7 %|>USt. 19 %|>Endbetrag
>300,00|>7,00|>38,00|>345,00 EUR
""", "RE 2026-0042", "2026-03-04", "345.00"),
    "letter": ("""
|||München, den 14. März 2026
*Rechnung 2026-17
Bitte überweisen Sie den Rechnungsbetrag von 595,- € bis zum 28.03.2026.
""", "2026-17", "2026-03-14", "595"),
    "telecom": ("""
N° de ligne : 01 23 45 67 89
Facture n°562000387 du 02 Juillet 2025
Somme à payer le 05 juillet 2025|||>29.99 € TTC
Total abonnements|||>35.99
Remise|||>-6.00
|>HT|>TVA|>TTC
Total facture|>24.99|>5.00|>29.99
SAS au capital de 3 441 812 euros
""", "562000387", "2025-07-02", "29.99"),
    "French": ("""
*FACTURE||N° client : C0042
N° FA2026-118||Date d'échéance : 30/04/2026
Date : 01/04/2026||Commande n° 5521
Désignation|Qté|>Prix HT|>Total HT
Audit|1|>1 250,00|>1 250,00
||Total HT|>1 250,00 €
||Total TVA 20 %|>250,00 €
||Total TTC|>1 500,00 €
||Acompte versé|>500,00 €
||Net à payer|>1 000,00 €
""", "FA2026-118", "2026-04-01", "1500.00"),
    "credit note": ("""
Avoir n° AV-0031|||Lyon, le 1er août 2026
Total HT|TVA|Net à payer
-100,00|-20,00|-120,00 €
""", "AV-0031", "2026-08-01", "-120.00"),
    "web shop": ("""
*FACTUUR.
Klantnummer: 6669263||Ordernummer: 12572103
Factuurnummer: 993500900||Orderdatum: 18 april 2025
Factuurdatum: 19 april 2025
Artikel|Aantal|>BTW|>Prijs incl. BTW
Tablet|1|>21%|>€ 717,97
Exclusief BTW|€ 593,36|Subtotaal|>€ 717,97
BTW 21%|€ 124,61
Totaal|€ 717,97|Totaal|>€ 717,97
""", "993500900", "2025-04-19", "717.97"),
    "Dutch headings": ("""
Debiteur|Factuur|Verval|Factuur
nummer|nummer|datum|datum
10023|VF1005193|8-10-2025|8-9-2025


||Totaal excl. btw|>41,31
||Btw 21%|>8,68
||Totaal te betalen|>EUR 49,99
""", "VF1005193", "2025-09-08", "49.99"),
    "Spanish": ("""
Nº de factura: A/2026/77||Fecha de vencimiento: 10/06/2026
Fecha: 11 de mayo de 2026
||Base imponible|>100,00 €
||IVA 21%|>21,00 €
||Total factura|>121,00 €
""", "A/2026/77", "2026-05-11", "121.00"),
    "Brazilian": ("""
Número da fatura|Vencimento|Data de emissão
000.123|10/07/2026|01/07/2026

Valor total|||>R$ 2.340,50
""", "000.123", "2026-07-01", "2340.50"),
    "Indonesian": ("""
No. Faktur|: INV/III/2026/015
Tanggal Jatuh Tempo|: 10 April 2026
Tanggal|: 10 Maret 2026
||Jumlah|>Rp 500.000
||PPN 11%|>Rp 55.000
||Total Bayar|>Rp 555.000
""", "INV/III/2026/015", "2026-03-10", "555000"),
    "Swiss": ("""
Rechnung / Invoice: 55-120||Datum / Date: 03.04.2026
Total (inkl. MwSt. 93.65)|||>CHF 1'249.90
""", "55-120", "2026-04-03", "1249.90"),
    "generator": ("""
INVOICE
Acme Inc|||# inv_number_1
||Date:|>Jan 1, 2026
||Due Date:|>Jan 31, 2026
||PO Number:|>po_123
||Balance Due:|>$127.50
Item|Quantity|Rate|Amount
||Subtotal:|>$120.00
||Tax (6.25%):|>$7.50
||Total:|>$127.50
""", "inv_number_1", "2026-01-01", "127.50"),
    "leaders": ("""
Invoice Number: invoice_number_1
Invoice Date:2026/03/14
Total Due (USD)....................1,200.00
""", "invoice_number_1", "2026-03-14", "1200.00"),
    "German telecom": ("""
Ihre Rechnung für März 2026||Datum|05.04.26
||Rechnungsnummer|73 1234 5678 9012
||Buchungskonto|560 123
Summe Monatliche Beträge|||>33,57 €
Summe Netto|||>33,57 €
+19 % USt. auf 33,57 €|||>6,38 €
Rechnungsbetrag|||>39,95 €
Den Betrag von 39,95 € buchen wir am 12.04.2026 ab.
""", "73 1234 5678 9012", "2026-04-05", "39.95"),
    "French hosting": ("""
Facture : FR1234567
Date d'émission : 03 Janv. 2026
Commande : BC998877
Prix HT|||>10,00 €
TVA (20%)|||>2,00 €
TOTAL T.T.C.|||>12,00 €
Total à payer TTC|12,00 €
""", "FR1234567", "2026-01-03", "12.00"),
    "abbreviations": ("""
Factuur
Factuurnr.|Fact.datum|Deb.nr.
20260012|03-02-2026|1001
Totaal exclusief BTW|||>€ 100,00
Totaal BTW|||>€ 21,00
Totaal inclusief 21% BTW|||>€ 121,00
""", "20260012", "2026-02-03", "121.00"),
    "German marketplace": ("""
Rechnung||Rechnungsdatum/Lieferdatum|02 Januar 2026
||Rechnungsnummer|DE61ABCDEAEUI
||Zahlbetrag|19,99 €
Bestelldatum|01 Januar 2026
Versandkosten|0,00 €|0,00 €|0,00 €
||Gesamtpreis|>19,99 €
|USt. %|Zwischensumme|USt.
|19%|16,80 €|3,19 €
USt. Gesamt||16,80 €|3,19 €
""", "DE61ABCDEAEUI", "2026-01-02", "19.99"),
    "e-invoice print": ("""
Handelsrechnung (380) Nr. 471102 vom 05.03.2026
Währung: EUR
Positionssumme|||>473,00
Gesamtbetrag der Zuschläge|||>0,00
Gesamtbetrag der Abschläge|||>-0,00
Rechnungssumme ohne USt.|||>473,00
Steuerbetrag in EUR|||>56,87
Bruttosumme|||>529,87
Erhaltene Anzahlungen|||>-0,00
Zahlbetrag|||>529,87
""", "471102", "2026-03-05", "529.87"),
    "French headings": ("""
FACTURE
Numéro|Date|Code client|Échéance
FC00123|12/01/26|CL01|12/02/26
Référence|Désignation|Qté|Montant HT
A1|Truc|1|46,68

Base HT|Taux|Montant TVA|Total TTC
46,68|20,00|9,34|56,02
""", "FC00123", "2026-01-12", "56.02"),
    "stacked labels": ("""
TAX INVOICE||Invoice Date|Acme Pty Ltd
||14 Mar 2026|12 George St
||Invoice Number|2000 Sydney
||INV-0042|ABN 11 222
||Subtotal|>100.00
||TOTAL GST 10%|>10.00
||TOTAL AUD|>110.00
||Less Amount Paid|>110.00
||AMOUNT DUE AUD|>0.00
""", "INV-0042", "2026-03-14", "110.00"),
    "dotted": ("""
Invoice
Invoice number: 3312345678
Details||Cloud
Invoice number .......... 3312345678||Total in EUR|>€12.10
Invoice date .......... 31 Mar 2026||Subtotal in EUR|>€10.00
Billing ID .......... 1234-5678||VAT (21%)|>€2.10
""", "3312345678", "2026-03-31", "12.10"),
    "bookkeeping": ("""
||Date|Invoice #
||3/4/2026|1021
Springfield, IL 62701
P.O. No.|Terms|Due Date
77|Net 30|4/3/2026
Quantity|Description|Rate|Amount
1|Work|500.00|500.00
||Total|$500.00
||Payments/Credits|-$100.00
||Balance Due|$400.00
""", "1021", "2026-03-04", "500.00"),
    "gross and net": ("""
RECHNUNG R2026/0815
Datum: 15.08.2026 Kunde: 4711
Gesamt Netto|||>100,00 EUR
Gesamt MwSt|||>19,00 EUR
Gesamt Brutto|||>119,00 EUR
""", "R2026/0815", "2026-08-15", "119.00"),
    "mobile": ("""
Votre facture mobile
n° de facture : 01B123F456 26A1- 1K02
date de facture : 05/01/26
n° client : 123 456
total auprès de nous|||>24,99 €
montant prélevé le 15.01.2026|||>24,99 €
""", "01B123F456 26A1- 1K02", "2026-01-05", "24.99"),
    "two currencies": ("""
Invoice No. 2026001 Date 2026-02-03 Page 1/1
Total net|100.00
Total amount with VAT|EUR|120.00
Total in CZK|3 000,00 Kč
""", "2026001", "2026-02-03", "120.00"),
    "freelancer": ("""
Factuur 2026-0007|||Utrecht, 3 mrt. 2026
Subtotaal|||>€ 50,-
21% btw over € 50,-|||>€ 10,50
Totaalbedrag incl. btw|||>€ 60,50
Wij verzoeken u het bedrag van € 60,50 voor 17 maart 2026 te voldoen.
""", "2026-0007", "2026-03-03", "60.50"),
    "ERP": ("""
Sales Invoice
Document Number|Document Date|Page
90001234|14-MAR-26|1 of 1
Items total|||>900.00
Freight|||>100.00
Output Tax|20.000 %||>200.00
Final amount|||>1,200.00
""", "90001234", "2026-03-14", "1200.00"),
    "paired labels": ("""
Rechnung
Nummer / Datum
9001234 / 02.03.2026
Auftrag / Datum
55123 / 20.02.2026
Summe Positionen|||>100,00
Mehrwertsteuer|19,00 %|100,00|>19,00
Endbetrag|||>119,00
""", "9001234", "2026-03-02", "119.00"),
    "short date": ("""
Factuurnummer|8812|Factuurdatum|8-9-26
Total (incl. VAT and shipping)|€ 5,00
""", "8812", "2026-09-08", "5.00"),
    "prefix": ("""
*INVOICE
No. INV/2026/001
Date: 3 May 2026
Total|£5.00
""", "INV/2026/001", "2026-05-03", "5.00"),
    "code in the title": ("""
Invoice INV2026001|Date: 3 May 2026
Total|£5.00
""", "INV2026001", "2026-05-03", "5.00"),
}  # fmt: skip
