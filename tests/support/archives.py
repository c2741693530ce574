"""Forms that truly are PDF/A, of each part and for each kind of output."""

import pikepdf

from lembar.base.host import host
from lembar.pdf.graphics.icc_profiles import CMYK_ASSET
from tests.support.documents import editing, numbered
from tests.support.running import run_tool

FIELDS = [
    "/FT /Tx /T (name) /TU (Name) /Rect [50 600 250 630] "
    "/DA (/Helv 9 Tf 0 0 1 rg) /MK <</BC [1 0 0]>>",
    "/FT /Tx /T (town) /TU (Town) /Rect [50 550 250 580] "
    "/DA (/Helv 9 Tf 1 0 0 0 k) /MK <</BG [0 0 1 0]>>",
    "/FT /Sig /T (buyer) /TU (Buyer) /Rect [50 400 250 480]",
]


def archived_form(path, level="2b", is_cmyk=False):
    with editing(numbered(path, 2)) as pdf:
        plain = (f"<</Type /Annot /Subtype /Widget /F 4 {it}>>".encode() for it in FIELDS)
        widgets = [pdf.make_indirect(pikepdf.Object.parse(it)) for it in plain]
        for widget in widgets:
            widget.AP = {"/N": pdf.make_stream(b"", Subtype=pikepdf.Name.Form, BBox=[0, 0, 1, 1])}
        pdf.pages[0].Annots = widgets
        pdf.Root.AcroForm = pikepdf.Dictionary(Fields=widgets)
        if is_cmyk:
            profile = pdf.make_stream(host().asset(CMYK_ASSET).replace(b"scnr", b"prtr", 1), N=4)
            intent = {"/OutputConditionIdentifier": "CGATS", "/DestOutputProfile": profile}
            pdf.Root.OutputIntents = [intent]
    made = run_tool("pdf_to_pdfa", path, level="3b" if level == "3b" else "2b").path
    with pikepdf.open(made) as pdf:
        packet = pdf.Root.Metadata.read_bytes()
        pdf.Root.Metadata.write(packet.replace(b"part>2<", b"part>%b<" % level[:1].encode()))
        del pdf.docinfo["/Keywords"]  # Part 1 would want the empty one in XMP too.
        whole = pikepdf.ObjectStreamMode.disable
        pdf.save(path, object_stream_mode=whole, compress_streams=False, fix_metadata_version=False)
    return path


INVOICE_XML = b"<rsm:CrossIndustryInvoice>4711</rsm:CrossIndustryInvoice>"
FACTUR_X = "urn:factur-x:pdfa:CrossIndustryDocument:invoice:1p0#"
_ABOUT = "http://www.aiim.org/pdfa/ns"
_INVOICE_PACKET = f"""<x:xmpmeta xmlns:x="adobe:ns:meta/">
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description rdf:about="" xmlns:fx="{FACTUR_X}" fx:DocumentType="INVOICE">
  <fx:DocumentFileName>factur-x.xml</fx:DocumentFileName>
  <fx:Version>1.0</fx:Version><fx:ConformanceLevel>EN 16931</fx:ConformanceLevel>
</rdf:Description>
<rdf:Description rdf:about="" xmlns:pdfaExtension="{_ABOUT}/extension/"
    xmlns:pdfaSchema="{_ABOUT}/schema#" xmlns:pdfaProperty="{_ABOUT}/property#">
  <pdfaExtension:schemas><rdf:Bag><rdf:li rdf:parseType="Resource">
    <pdfaSchema:schema>Factur-X PDFA Extension Schema</pdfaSchema:schema>
    <pdfaSchema:namespaceURI>{FACTUR_X}</pdfaSchema:namespaceURI>
    <pdfaSchema:prefix>fx</pdfaSchema:prefix>
    <pdfaSchema:property><rdf:Seq><rdf:li>
      <rdf:Description pdfaProperty:name="Version" pdfaProperty:description="Of the XML schema"/>
    </rdf:li></rdf:Seq></pdfaSchema:property>
  </rdf:li></rdf:Bag></pdfaExtension:schemas>
</rdf:Description></rdf:RDF></x:xmpmeta>"""


def e_invoice(path):
    """Factur-X, but for its fonts and colours, which are not yet fit for an archive."""
    with pikepdf.open(numbered(path, 1), allow_overwriting_input=True) as pdf:
        pdf.attachments["factur-x.xml"] = pikepdf.AttachedFileSpec(
            pdf, INVOICE_XML, mime_type="text/xml", relationship=pikepdf.Name.Alternative
        )
        pdf.Root.AF = [pdf.attachments["factur-x.xml"].obj]
        pdf.Root.Metadata = pdf.make_stream(_INVOICE_PACKET.encode())
        pdf.save(fix_metadata_version=False)
    return path
