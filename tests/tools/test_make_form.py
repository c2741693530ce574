"""Making fields, and finding where they belong."""

import pikepdf
import pytest
from reportlab.pdfgen.canvas import Canvas

from lembar.base.errors import InvalidInput, Refusal
from tests.support.documents import editing, form, numbered
from tests.support.drawings import landmarks
from tests.support.forms import assert_tags_are_sound, changed_area
from tests.support.readers import assert_sound, field_values, page_texts, picture
from tests.support.running import ask, run_tool
from tests.support.structured import tag


def plan(kind, top, **more):
    box = {"left": 160, "top": top, "width": 120, "height": 20}
    return {"kind": kind, "page": 0, "box": box, **more}


def make(path, *plans):
    result = run_tool("make_form", path, fields={"f1": list(plans)})
    assert_sound(result.path)
    return result


def printed_form(path):
    canvas = Canvas(str(path), pagesize=(500, 500))
    canvas.drawString(40, 460, "Full name: ______________________")
    canvas.drawString(40, 430, "Date of birth")
    canvas.line(120, 428, 260, 428)
    canvas.rect(40, 395, 11, 11)
    canvas.drawString(58, 396, "I agree")
    canvas.drawString(40, 365, "Member?")
    for x, answer in ((110, "Yes"), (170, "No")):
        canvas.circle(x, 369, 5)
        canvas.drawString(x + 9, 365, answer)
    canvas.grid([40, 200, 360], [330, 308, 286])
    for x, y, words in ((45, 315, "Item"), (205, 315, "Price"), (45, 293, "Chair")):
        canvas.drawString(x, y, words)
    canvas.drawString(40, 250, "Postcode")
    canvas.grid([110 + 16 * n for n in range(6)], [246, 264])
    canvas.line(300, 180, 440, 180)
    canvas.drawString(340, 167, "Signature")
    canvas.line(30, 120, 470, 120)
    canvas.drawString(40, 80, "Contents ..................................... 7")
    canvas.save()
    return path


def test_every_kind_is_made_in_order_and_can_be_filled_in(tmp_path):
    plans = [
        plan("text", 100, name="Nama", tooltip="Nama lengkap", is_required=True),
        plan("date", 70, name="Born", date_format="dd/mm/yyyy"),
        plan("tick", 130, name="Agree"),
        plan("radio", 160, name="Size", value="Малый"),
        plan("radio", 190, name="Size", value="Large"),
        plan("choice", 220, name="City", choices=["Bogor", "", "Solo"]),
        plan("signature", 250),
    ]
    result = make(tag(numbered(tmp_path / "a.pdf", 1)), *plans).path
    assert_tags_are_sound(result)
    with pikepdf.open(result) as pdf:
        name, born, _agree, size, city, signature = fields = pdf.Root.AcroForm.Fields
        assert [str(it.FT) for it in fields] == ["/Tx", "/Tx", "/Btn", "/Btn", "/Ch", "/Sig"]
        assert (name.TU, name.Ff, signature.T) == ("Nama lengkap", 2, "Signature")
        assert "dd/mm/yyyy" in str(born.AA.F.JS)
        assert list(city.Opt) == ["Bogor", "Solo"]
        assert list(size.Opt) == ["Малый", "Large"]
        assert len(size.Kids) == 2
        assert [842 - it.Rect[3] for it in pdf.pages[0].Annots] == [
            it["box"]["top"] for it in plans
        ]
    values = {"Nama": "Dewi", "Agree": "Yes", "Size": "1", "City": "Solo"}
    filled = run_tool("fill_form", result, values={"f1": values}).path
    expected = {"Nama": "Dewi", "Agree": "/Yes", "Size": "/1", "City": "Solo"}
    assert field_values(filled).items() >= expected.items()
    assert changed_area(
        picture(result).crop((0, 185, 595, 215)), picture(filled).crop((0, 185, 595, 215))
    )


@pytest.mark.parametrize("rotation", [90, 180, 270])
def test_a_field_is_upright_and_in_its_place_on_a_turned_page(tmp_path, rotation):
    source = landmarks(tmp_path / "a.pdf", [rotation])
    result = make(source, plan("text", 180, name="A")).path
    assert changed_area(picture(source), picture(result)) == pytest.approx(
        (160, 180, 280, 200), abs=1
    )
    filled = run_tool("fill_form", result, values={"f1": {"A": "Upright"}}).path
    left, top, right, bottom = changed_area(picture(result), picture(filled))
    assert left < 166
    assert right - left > 2 * (bottom - top)
    assert "Upright" in page_texts(filled)[0]


def test_names_that_are_taken_are_kept_apart(tmp_path):
    source = form(tmp_path / "a.pdf")
    name = next(iter(before := field_values(source)))
    result = make(source, plan("text", 30, name=name), plan("text", 60, name="No. 1"))
    assert field_values(result.path) == {**before, f"{name} 2": "", "No 1": ""}
    assert result.codes == {"fields_renamed"}


@pytest.mark.parametrize("rotation", [0, 90])
def test_blanks_boxes_and_cells_are_found_and_named(tmp_path, rotation):
    with editing(source := printed_form(tmp_path / "a.pdf")) as pdf:
        pdf.pages[0].Rotate = rotation
    found = ask("make_form", "field_proposals", source)
    assert [(it["kind"], it["name"], it["value"] or it["cells"]) for it in found] == [
        ("text", "Full name", 0),
        ("date", "Date of birth", 0),
        ("tick", "I agree", 0),
        ("radio", "Member?", "Yes"),
        ("radio", "Member?", "No"),
        ("text", "Chair", 0),
        ("text", "Postcode", 5),
        ("signature", "Signature", 0),
    ]
    result = run_tool("make_form", source, detect=True).path
    assert len(field_values(result)) == 7
    assert ask("make_form", "field_proposals", result) == []


def test_nothing_to_make_is_explained(tmp_path):
    source = numbered(tmp_path / "a.pdf", 1)
    with pytest.raises(Refusal, match="No blanks"):
        run_tool("make_form", source, detect=True)
    for plans in ([], [plan("choice", 10)], [plan("text", 9000)], [plan("text", 10, page=4)]):
        with pytest.raises(InvalidInput):
            make(source, *plans)
