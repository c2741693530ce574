"""Pages and destinations stay unparsed until they are chosen, and nothing else changes for it."""

import io

import pikepdf
import pytest

from lembar.pdf.document.assembly import assemble
from lembar.pdf.document.opener import open_bytes
from lembar.pdf.document.saving import document_bytes
from lembar.pdf.syntax.objects import as_dict, as_rectangle
from tests.support import documents, readers, structured

CATALOG = b"<</Type/Catalog/Pages 2 0 R/First 3 0 R>>"
TREE = b"<</Type/Pages/Kids[%b]/MediaBox[0 0 90 70]/Rotate 90>>"


def file_of(*bodies):
    objects = b"".join(b"%d 0 obj %b endobj\n" % pair for pair in enumerate(bodies, 1))
    return b"%PDF-1.4\n" + objects + b"trailer <</Root 1 0 R>>\n%%EOF"


@pytest.mark.parametrize("packing", ["disable", "generate"])
def test_only_the_chosen_pages_and_no_destinations_are_parsed(tmp_path, packing):
    path = structured.name_destinations(documents.book(tmp_path / "a.pdf", 9))
    with pikepdf.open(path) as pdf:
        names = pdf.Root.Names.Dests.Names
        for at in range(1, len(names), 2):
            names[at] = pdf.make_indirect(names[at])
        pdf.save(
            file := io.BytesIO(), object_stream_mode=getattr(pikepdf.ObjectStreamMode, packing)
        )
    with pikepdf.open(file) as pdf:
        pages = [page.objgen[0] for page in pdf.pages]
        destinations = [it.objgen[0] for it in list(pdf.Root.Names.Dests.Names)[1::2]]
    document = open_bytes(file.getvalue())
    path.write_bytes(document_bytes(assemble(document.pages[3:5])))
    assert document.store.parsed.keys() & {*pages, *destinations} == set(pages[3:5])
    assert readers.bookmarks(path) == [(0, "Leaf chapter 4", 0), (0, "Leaf chapter 5", 1)]
    with pikepdf.open(path) as pdf:
        assert list(pikepdf.NameTree(pdf.Root.Names.Dests).keys()) == ["page4", "page5"]


def test_a_page_has_what_it_inherits_however_it_is_reached():
    document = open_bytes(file_of(CATALOG, TREE % b"3 0 R", b"<</Type/Page>>"))
    page = as_dict(document.catalog["/First"])
    assert (as_rectangle(page["/MediaBox"]), page["/Rotate"]) == ((0, 0, 90, 70), 90)
    assert page is document.pages[0]


def test_a_page_that_is_listed_twice_is_two_pages():
    first, second = open_bytes(file_of(CATALOG, TREE % b"3 0 R 3 0 R", b"<</Type/Page>>")).pages
    assert first == second
    assert first.reference != second.reference


@pytest.mark.parametrize(
    "listing",
    [
        b"/Annots[6 0 R]",
        b"/Annots 7 0 R",
        b"/Annots\n[ <</Subtype/Text/Rect[0 0 1 1]>> 6 0 R ]",
        b"/Ann#6Fts[6 0 R]",
        b"/Note(/Annots[])/Annots[6 0 R]",
        b"/PieceInfo<</Annots[]>>/Annots[6 0 R]",
        b"/Annots[%]\n6 0 R]",
    ],
)
def test_a_comment_on_a_page_that_was_never_parsed_is_left_behind(tmp_path, listing):
    source = file_of(
        CATALOG,
        TREE % b"3 0 R 4 0 R",
        b"<</Type/Page/Annots[5 0 R]>>",
        b"<</Type/Page%b>>" % listing,
        b"<</Subtype/Text/Rect[0 0 9 9]/Contents(Reply)/IRT 6 0 R>>",
        b"<</Subtype/Text/Rect[0 0 9 9]/Contents(Secret)>>",
        b"[6 0 R]",
    )
    (path := tmp_path / "a.pdf").write_bytes(document_bytes(assemble(open_bytes(source).pages[:1])))
    assert (readers.holds(path, "Reply"), readers.holds(path, "Secret")) == (True, False)


def tagged_with(meaning, kids, element):
    return open_bytes(
        file_of(
            b"<</Type/Catalog/Pages 2 0 R/StructTreeRoot 4 0 R>>",
            TREE % b"3 0 R",
            b"<</Type/Page>>",
            b"<</K 5 0 R/RoleMap<</Own%b>>/ClassMap<</Own<</O%b>>>>>>" % (meaning, meaning),
            b"<</S/Document/K 6 0 R>>",
            b"<</S/Sect/T(/K 8 0 R)/K%b>>" % kids,
            element,
            b"<</S/P/K 0>>",
            b"/Own",
            b"[7 0 R 8 0 R]",
        )
    )


@pytest.mark.parametrize("kids", [b"[7 0 R 8 0 R]", b"[0 7 0 R 8 0 R<</MCID 1>>]", b" 10 0 R"])
@pytest.mark.parametrize(
    "entries", [b"/S/Own", b"/S/O#77n", b"/S 9 0 R", b"/S/P/C[/Own 0]", b"/S/P/C[/Other 9 0 R]"]
)
def test_only_tags_that_may_have_a_colliding_name_are_parsed(kids, entries):
    first, second = (tagged_with(it, kids, b"<<%b>>" % entries) for it in (b"/P", b"/H1"))
    with pikepdf.open(io.BytesIO(document_bytes(assemble([*first.pages, *second.pages])))) as pdf:
        listed = pdf.Root.StructTreeRoot.K[1].K.K
        element = next(it for it in listed if isinstance(it, pikepdf.Dictionary))
        assert "/Own_2" in [element.S, *element.get("/C", [])]
    assert 8 not in second.store.parsed
