"""The order of a form's fields on the page follows each page's `/Tabs`."""

import pikepdf
import pytest

from tests.support.documents import editing
from tests.support.forms import annotated, parsed, widget
from tests.support.running import ask

# a b
# c d, listed in none of the orders. The tops in a row differ, as they do in real forms.
GRID = {
    "d": "150 100 250 122",
    "a": "20 150 120 170",
    "c": "20 102 120 120",
    "b": "150 150 250 174",
}


def laid_out(path, boxes, tabs, rotate=0):
    fields = (widget(f"/FT /Tx /T ({name}) /Rect [{box}]") for name, box in boxes.items())
    with editing(annotated(path, *fields, rotate=rotate)) as pdf:
        if tabs:
            pdf.pages[0].Tabs = pikepdf.Name(tabs)
    return path


def tagged(path, order):
    """Each field lies one level deeper than the next, and the last tag leads back to the first."""
    with editing(path) as pdf:
        widgets = {str(each.T): each for each in pdf.pages[0].Annots}
        innermost = element = pdf.make_indirect(parsed("/S /Sect /K []"))
        for name in order:
            field = {"/S": pikepdf.Name.Form, "/K": {"/Obj": widgets[name]}}
            element = pdf.make_indirect(
                pikepdf.Dictionary(S=pikepdf.Name.Sect, K=[element, 0, field])
            )
        innermost.K = [element]
        pdf.Root.StructTreeRoot = {"/K": element}
    return path


def visited(path):
    return "".join(control["label"] for control in ask("fill_form", "controls", path)).lower()


@pytest.mark.parametrize(
    ("tabs", "order"),
    [
        ("/R", "abcd"),
        ("/C", "acbd"),
        ("/S", "bcad"),
        ("/A", "dacb"),
        ("/W", "dacb"),
        (None, "dacb"),
    ],
)
def test_each_order_is_followed(tmp_path, tabs, order):
    assert visited(tagged(laid_out(tmp_path / "a.pdf", GRID, tabs), "bcad")) == order


def test_fields_without_tags_follow_the_tagged_ones_as_they_are_listed(tmp_path):
    source = laid_out(tmp_path / "a.pdf", GRID, "/S")
    assert visited(source) == "dacb"
    assert visited(tagged(source, "ba")) == "badc"


def test_rows_are_those_of_the_page_as_it_is_seen(tmp_path):
    assert visited(laid_out(tmp_path / "a.pdf", GRID, "/R", rotate=90)) == "cadb"


@pytest.mark.parametrize(("tabs", "order"), [("/R", "badc"), ("/C", "bdac")])
def test_a_form_that_is_read_from_the_right_starts_there(tmp_path, tabs, order):
    with editing(source := laid_out(tmp_path / "a.pdf", GRID, tabs)) as pdf:
        pdf.Root.ViewerPreferences = parsed("/Direction /R2L")
    assert visited(source) == order


def test_a_tall_field_does_not_join_the_rows_beside_it(tmp_path):
    boxes = {**GRID, "t": "260 90 290 180"}
    assert visited(laid_out(tmp_path / "a.pdf", boxes, "/R")) == "abtcd"
