"""A term is found off the pages, whichever encoding is the likeliest."""

import pikepdf
import pytest

from tests.support.drawn_pages import Drawing, line
from tests.support.running import run_tool


@pytest.mark.parametrize(
    ("term", "data"),
    [
        ("张伟", "姓名,城市\n张伟,北京\n".encode("gb18030")),
        ("Dąbrowski", "Łukasz Żółć,Łódź\nPaweł Dąbrowski,Gdańsk\n".encode("cp1250")),
        ("Okafor", b"Okafor\0x"),
    ],
    ids=["Chinese", "a less likely reading", "binary that passes for UTF-16"],
)
def test_an_attachment_that_holds_the_term_goes(tmp_path, term, data):
    drawing = Drawing(tmp_path / "a.pdf")
    drawing.page(line("Dear Sir"))
    drawing.pdf.attachments["staff.csv"] = data
    drawing.pdf.attachments["other.csv"] = "José Núñez,Bogotá\n".encode("cp1252")
    with pikepdf.open(run_tool("redact_pdf", drawing.save(), terms=["Dear", term]).path) as pdf:
        assert list(pdf.attachments) == ["other.csv"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "utf-16-be"])
def test_a_term_leaves_xmp_and_the_other_words_stay(tmp_path, encoding):
    drawing = Drawing(tmp_path / "a.pdf")
    drawing.page(line("Dear Sir"))
    source = drawing.save()
    with pikepdf.open(source) as pdf:
        pdf.Root.Metadata = pdf.make_stream("<a><b>Иван</b><c>Café</c></a>".encode(encoding))
        pdf.save(source := tmp_path / "b.pdf", fix_metadata_version=False)
    with pikepdf.open(run_tool("redact_pdf", source, terms=["Dear", "Иван"]).path) as pdf:
        assert "<b>___</b><c>Café</c>" in pdf.Root.Metadata.read_bytes().decode()
