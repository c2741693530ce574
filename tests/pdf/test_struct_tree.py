"""The tag tree and its parent tree, through the page tools."""

import pikepdf
import pytest
from pikepdf import Dictionary, Name

from tests.support import documents, readers, structured
from tests.support.running import run_tool


@pytest.fixture(params=["disable", "generate"], ids=["plain", "object streams"])
def tagged(request, tmp_path):
    def make(word, pages=2, change=lambda pdf: None, **settings):
        path = structured.tag(
            documents.book(tmp_path / f"{word}.pdf", pages, word), word, **settings
        )
        with pikepdf.open(path, allow_overwriting_input=True) as pdf:
            change(pdf)
            pdf.save(path, object_stream_mode=getattr(pikepdf.ObjectStreamMode, request.param))
        return path

    return make


def kids(element):
    entries = element.get("/K", [])
    entries = entries if isinstance(entries, pikepdf.Array | list) else [entries]
    return [kid for kid in entries if isinstance(kid, Dictionary) and "/S" in kid]


def descendants(element):
    for kid in kids(element):
        assert kid.P.objgen == element.objgen
        yield kid
        yield from descendants(kid)


def descriptions(path):
    """Each page's description, found through the parent tree and checked against the tag tree."""
    readers.assert_sound(path)
    with pikepdf.open(path) as pdf:
        root = pdf.Root.StructTreeRoot
        parents, in_tree = pikepdf.NumberTree(root.ParentTree), list(descendants(root))
        pictures = [parents[page.StructParents][0] for page in pdf.pages]
        links = [link for page in pdf.pages for link in page.get("/Annots", [])]
        owners = [parents[link.StructParent] for link in links]
        assert [it.Pg.objgen for it in pictures] == [page.objgen for page in pdf.pages]
        assert [it.K.Obj.objgen for it in owners] == [it.objgen for it in links]
        assert {it.objgen for it in pictures + owners} <= {it.objgen for it in in_tree}
        assert root.ParentTreeNextKey > max(parents.keys())
        return [str(picture.Alt) for picture in pictures]


def test_both_files_tags_survive_a_merge(tagged):
    result = run_tool("merge_pdf", tagged("One"), tagged("Two"))
    assert descriptions(result.path) == [f"{w} picture {n}" for w in ("One", "Two") for n in (1, 2)]
    assert result.codes == set()


def test_a_role_and_a_language_keep_their_meaning(tagged):
    def in_french(pdf):
        pdf.Root.Lang = "fr"

    result = run_tool("merge_pdf", tagged("One"), tagged("Two", change=in_french, role="/Formula"))
    with pikepdf.open(result.path) as pdf:
        root = pdf.Root.StructTreeRoot
        assert [root.RoleMap[kids(top)[0].S] for top in root.K] == ["/Figure", "/Formula"]
        assert root.K[1].Lang == "fr"


def test_table_headers_follow_their_renamed_ids(tagged):
    def with_ids(pdf):
        root = pdf.Root.StructTreeRoot
        header, cell = kids(root.K)[:2]
        header.ID, cell.A = "head", Dictionary(O=Name.Table, Headers=["head"])
        root.IDTree = Dictionary(Names=["head", header])

    result = run_tool("merge_pdf", *(tagged(word, change=with_ids) for word in ("One", "Two")))
    with pikepdf.open(result.path) as pdf:
        root = pdf.Root.StructTreeRoot
        headers = [pikepdf.NameTree(root.IDTree)[str(top.K[1].A.Headers[0])] for top in root.K]
        assert [it.Alt for it in headers] == ["One picture 1", "Two picture 1"]


def test_a_partly_tagged_result_is_not_marked_as_tagged(tagged, tmp_path):
    result = run_tool("merge_pdf", tagged("One"), documents.numbered(tmp_path / "plain.pdf"))
    assert result.codes == {"partly_tagged"}
    with pikepdf.open(result.path) as pdf:
        assert "/MarkInfo" not in pdf.Root
        assert len(list(descendants(pdf.Root.StructTreeRoot))) == 5


def test_the_tags_of_a_deleted_page_are_gone(tagged):
    def spanning(pdf):
        top = pdf.Root.StructTreeRoot.K
        top.ActualText, top.K[0].Ref = "picture 2 and the rest", [top.K[2]]

    result = run_tool("delete_pages", tagged("One", 4, spanning), pages="2")
    assert descriptions(result.path) == [f"One picture {n}" for n in (1, 3, 4)]
    assert not readers.holds(result.path, "picture 2")


def test_tags_without_text_are_pruned_as_well(tagged):
    """These are told apart by their bytes alone."""

    def undescribed(pdf):
        top = pdf.Root.StructTreeRoot.K
        for number, picture in enumerate(list(top.K)[::2], 1):
            del picture.Alt
            picture.S = Name(f"/Kind{number}")
        top.K.insert(1, pdf.make_indirect(Dictionary(S=Name.EmptyCell, P=top)))

    parts = run_tool("split_pdf", tagged("One", 3, undescribed)).paths
    for part, expected in zip(
        parts, (["/Kind1", "/EmptyCell"], ["/Kind2"], ["/Kind3"]), strict=True
    ):
        with pikepdf.open(part) as pdf:
            assert [it.S for it in descendants(pdf.Root.StructTreeRoot)] == ["/Document", *expected]


def test_tags_are_found_without_a_parent_tree(tagged):
    def forgetful(pdf):
        del pdf.Root.StructTreeRoot.ParentTree

    result = run_tool("extract_pages", tagged("One", 3, forgetful), pages="2")
    assert [readers.holds(result.path, f"picture {n}") for n in (1, 2, 3)] == [False, True, False]


def test_a_copied_page_has_its_own_tags(tagged):
    result = run_tool("organize_pages", tagged("One"), order="2, 1, 2, 2")
    assert descriptions(result.path) == [f"One picture {n}" for n in (2, 1, 2, 2)]


def test_a_misleading_key_does_not_bring_another_pages_tags(tagged):
    def mixed_up(pdf):
        pdf.pages[0].StructParents = pdf.pages[1].StructParents

    result = run_tool("extract_pages", tagged("One", 2, mixed_up), pages="1")
    assert [readers.holds(result.path, f"picture {n}") for n in (1, 2)] == [True, False]
