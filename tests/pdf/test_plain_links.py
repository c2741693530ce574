"""A link that is judged by its bytes fares as one that is parsed does."""

import io

import pikepdf
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lembar.pdf.document.assembly import assemble
from lembar.pdf.document.opener import open_bytes
from lembar.pdf.document.saving import document_bytes
from tests.support.generated_files import with_revision

LINK, ACTION = 6, 7
destinations = st.sampled_from(
    [
        b"(one)",
        b"(two)",
        b"(gone)",
        rb"(t\167o)",
        b"/two",
        b"/t#77o",
        b"[3 0 R/Fit]",
        b"[4 0 R/Fit]",
        b"[1/Fit]",
    ]
)


def dictionary(*entries):
    return st.tuples(*entries).flatmap(st.permutations).map(lambda it: b"<<%b>>" % b" ".join(it))


actions = dictionary(
    st.sampled_from([b"/S/GoTo", b"/S /GoTo", b"/S/URI", b"/S/GoToR", b""]),
    destinations.map(b"/D%b".__mod__) | st.just(b"/URI(https://example.org/S/GoTo)"),
    st.sampled_from([b"", b"/Type/Action", b"/Next<</S/GoTo/D(two)>>"]),
)
links = dictionary(
    st.sampled_from([b"/Subtype/Link", b"/Subtype /Link", b"/Subtype/Screen"]),
    st.just(b"/Rect[0 0 9.5 9]"),
    st.sampled_from([b"", b"/P 3 0 R", b"/P 4 0 R", b"/BS<</W 0>>", b"/StructParent 1"]),
    st.sampled_from([b"", b"/Contents ()", b"/Contents<FEFF0078>", b"/Contents(/Subtype/Link)"]),
    destinations.map(b"/Dest%b".__mod__) | actions.map(b"/A%b".__mod__) | st.just(b"/A 7 0 R"),
)


def linked(link, action):
    names = b"/Names<</Dests<</Names[(one)[3 0 R/Fit](two)5 0 R]>>>>"
    objects = {
        1: b"<</Type/Catalog/Pages 2 0 R%b>>" % names,
        2: b"<</Type/Pages/Kids[3 0 R 4 0 R]/Count 2/MediaBox[0 0 9 9]>>",
        3: b"<</Type/Page/Parent 2 0 R/Annots[6 0 R]>>",
        4: b"<</Type/Page/Parent 2 0 R>>",
        5: b"[4 0 R/Fit]",
        LINK: link,
        ACTION: action,
    }
    return with_revision(b"%PDF-1.7\n", objects, None, b"")[0]


def annotations(data):
    with pikepdf.open(io.BytesIO(data)) as pdf:
        pages = [page.objgen for page in pdf.pages]

        def plain(value):
            if isinstance(value, pikepdf.Dictionary):
                is_page = value.objgen in pages
                return pages.index(value.objgen) if is_page else plain_entries(value)
            return list(map(plain, value)) if isinstance(value, pikepdf.Array) else repr(value)

        def plain_entries(entries):
            return {key: plain(it) for key, it in entries.items() if it is not None}

        return [plain(page.get("/Annots")) for page in pdf.pages]


CHOICES = {
    "all": lambda one, _other: one.pages,
    "a part": lambda one, _other: one.pages[:1],
    "after a file with the same names": lambda one, other: [*other.pages, *one.pages],
    "repeated": lambda one, _other: [*one.pages, one.pages[0]],
}


@pytest.mark.parametrize("choose", CHOICES.values(), ids=CHOICES)
@given(links, actions)
def test_parsing_a_link_first_makes_no_difference(choose, link, action):
    def result(parsed):
        documents = [open_bytes(linked(link, action)) for _ in range(2)]
        for number in parsed:
            documents[0].store.get_object(number)
        return annotations(document_bytes(assemble(choose(*documents))))

    assert result(parsed=()) == result(parsed=(LINK, ACTION))


@pytest.mark.parametrize(("length", "links_left"), [(1, 0), (2, 1)])
@pytest.mark.parametrize("way", [b"/A 7 0 R", b"/Dest /two", b"/Contents ()/Dest[4 0 R/Fit]"])
def test_a_usual_link_is_kept_or_dropped_without_a_parse(length, links_left, way):
    link = b"<</Type/Annot/Subtype/Link/Border[0 0 0]/Rect[0 0 9 9]%b>>" % way
    document = open_bytes(linked(link, b"<</S/GoTo/D(two)>>"))
    with pikepdf.open(io.BytesIO(document_bytes(assemble(document.pages[:length])))) as pdf:
        assert len(pdf.pages[0].get("/Annots", [])) == links_left
    assert not document.store.parsed.keys() & {LINK, ACTION}
