import unicodedata

import pikepdf
import pytest

from lembar.base.errors import InvalidInput, Refusal
from tests.support.documents import claiming, editing, form, numbered
from tests.support.forms import (
    COMB,
    COMBO,
    EDITABLE,
    FIELD,
    FIELD_AREA,
    MULTILINE,
    MULTIPLE,
    PASSWORD,
    PUSH_BUTTON,
    RADIO,
    annotated,
    appearance,
    ink,
    parsed,
    widget,
)
from tests.support.readers import assert_sound, field_values, holds, page_texts, picture
from tests.support.running import ask, run_tool

PLANETS = "/Opt [[(1) (Mercury)] [(2) (Venus)] [(3) (Earth)] [(4) (Mars)] [(5) (Jupiter)]]"


@pytest.fixture
def source(tmp_path):
    return tmp_path / "form.pdf"


def one_field(path, entries="", kind="Tx", **settings):
    return annotated(path, widget(f"/FT /{kind} /T (who) {FIELD} {entries}"), **settings)


def fill(path, **values):
    return run_tool("fill_form", path, values={"f1": values})


def first_widget(path, key):
    with pikepdf.open(path) as pdf:
        return pdf.pages[0].Annots[0][key].unparse(resolved=True)


def test_a_value_has_a_stored_appearance_that_no_viewer_is_asked_to_redo(source):
    result = fill(one_field(source, form="/NeedAppearances true"), who="Ada (a\\b) /Lovelace").path
    assert field_values(result) == {"who": "Ada (a\\b) /Lovelace"}
    assert page_texts(result) == ["Ada (a\\b) /Lovelace"]
    with pikepdf.open(result) as pdf:
        assert "/NeedAppearances" not in pdf.Root.AcroForm
        assert b"Tj" in pdf.pages[0].Annots[0].AP.N.read_bytes()
    assert_sound(result)


@pytest.mark.parametrize("name", ["Ελένη", "Ștefan Țepeș", "Иван", "שרה", "مريم", "山田太郎"])
def test_a_value_in_any_script_is_embedded_and_reads_back(source, name):
    result = fill(one_field(source), who=name).path
    assert field_values(result) == {"who": name}
    assert name in unicodedata.normalize("NFKC", page_texts(result)[0])
    assert ink(picture(result), FIELD_AREA)
    with pikepdf.open(result) as pdf:
        for font in pdf.pages[0].Annots[0].AP.N.Resources.Font.values():
            assert "/FontFile2" in font.DescendantFonts[0].FontDescriptor


def test_characters_without_a_font_name_the_field_to_the_person_alone(source):
    with pytest.raises(Refusal) as refusal:
        fill(one_field(source, "/TU (Pet name)"), who="Rex 🐕")
    assert refusal.value.code == "missing_glyphs"
    assert "Pet name" in str(refusal.value.detail)
    assert not {"Pet", "🐕"} & set(str(refusal.value.words).split())


@pytest.mark.parametrize(("quadding", "middle"), [(0, 30), (1, 120), (2, 210)])
def test_alignment_is_the_fields_own(source, quadding, middle):
    left, _, right, _ = ink(picture(fill(one_field(source, f"/Q {quadding}"), who="OO").path))
    assert (left + right) / 2 == pytest.approx(middle, abs=3)


def test_a_comb_has_one_character_in_each_cell(source):
    shown = picture(fill(one_field(source, f"/Ff {COMB} /MaxLen 5"), who="8888").path)
    cells = [ink(shown, (20 + 40 * cell, 20, 60 + 40 * cell, 50)) for cell in range(5)]
    assert [(c[0] + c[2]) / 2 for c in cells[:4]] == pytest.approx([40, 80, 120, 160], abs=1.5)
    assert cells[4] is None


def test_automatic_size_fills_the_height_and_shrinks_to_the_width(source):
    one_field(source, "/DA (/Helv 0 Tf 0 g)")
    _, top, _, bottom = ink(picture(fill(source, who="HH").path))
    assert bottom - top > 15
    long = fill(source, who="word " * 14 + "end").path
    assert page_texts(long)[0].endswith("end")
    assert ink(picture(long))[2] == pytest.approx(218, abs=2)


def test_many_lines_wrap_and_fit(source):
    result = fill(one_field(source, f"/Ff {MULTILINE}"), who="word " * 20 + "\nlast line")
    assert field_values(result.path)["who"].endswith("\rlast line")
    assert page_texts(result.path) == ["word " * 20 + "last line"]
    _, top, _, bottom = ink(picture(result.path))
    assert bottom - top > 18
    assert not result.codes


def test_text_that_cannot_fit_is_reported(source):
    assert fill(one_field(source), who="word " * 200).codes == {"text_cut_off"}


def test_a_password_is_not_stored(source):
    result = fill(one_field(source, f"/Ff {PASSWORD}"), who="hunter2")
    assert not holds(result.path, "hunter2")
    assert result.codes == {"password_not_stored"}


def test_choices_that_share_an_export_value_are_told_apart(source):
    one_field(source, f"/Ff {COMBO} /Opt [[(GB) (England)] [(GB) (Wales)]]", "Ch")
    (control,) = ask("fill_form", "controls", source)
    wales = control["options"][1][0]
    result = fill(source, who=wales).path
    assert (page_texts(result), field_values(result)) == (["Wales"], {"who": "GB"})
    assert ask("fill_form", "controls", result)[0]["value"] == wales


def test_radio_buttons_that_share_a_state_switch_on_alone(source):
    annotated(source, *(widget(f"/AS /Off /Rect [{x} 20 {x + 20} 40]") for x in (20, 60, 100)))
    with editing(source) as pdf:
        group = pdf.make_indirect(parsed(f"/FT /Btn /Ff {RADIO} /T (who)"))
        group.Kids, pdf.Root.AcroForm.Fields = list(pdf.pages[0].Annots), [group]
        for kid in group.Kids:
            kid.Parent = group
            kid.AP = {"/N": {"/Yes": appearance(pdf, b"0 0 10 10 re f")}}
    second = ask("fill_form", "controls", source)[1]["onState"]
    result = fill(source, who=second).path
    assert ink(picture(result)) == (60, 160, 80, 180)
    with pikepdf.open(result) as pdf:
        group = pdf.Root.AcroForm.Fields[0]
        assert [group.V in kid.AP.N for kid in group.Kids] == [False, True, False]
        assert list(map(str, group.Opt)) == ["Yes"] * 3


def formatted_amount(path):
    entries = "/V (1234.5) /AA <</F <</S /JavaScript /JS (AFNumber_Format())>> >>"
    with editing(one_field(path, entries, form="/NeedAppearances true")) as pdf:
        shown = b"BT /Helv 12 Tf 2 8 Td ($1,234.50) Tj ET"
        drawn = appearance(pdf, shown, (0, 0, 200, 30), Resources=pdf.Root.AcroForm.DR)
        pdf.pages[0].Annots[0].AP = {"/N": drawn}
    return path


def test_flattening_keeps_what_a_script_made_of_a_value(source):
    assert page_texts(run_tool("flatten_pdf", formatted_amount(source)).path) == ["$1,234.50"]


def test_an_overlay_shows_values_that_have_no_stored_appearance(source, tmp_path):
    overlay = one_field(source, "/V (Halloran)", form="/NeedAppearances true")
    result = run_tool("overlay_pdf", numbered(tmp_path / "a.pdf", 1), overlay=overlay)
    assert "Halloran" in page_texts(result.path)[0]


@pytest.mark.parametrize("rotate", [0, 90, 180, 270])
def test_a_widget_that_is_turned_with_its_page_reads_upright(source, tmp_path, rotate):
    square = "/FT /Tx /T (who) /Rect [50 50 150 150]"
    annotated(source, widget(f"{square} /MK <</R {rotate}>>"), rotate=rotate)
    (control,) = ask("fill_form", "controls", source)
    left, top = control["box"]["left"], control["box"]["top"]
    assert control["turn"] == 0
    bounds = ink(picture(fill(source, who="Upright").path))
    assert bounds == pytest.approx((left + 3, top + 45, left + 45, top + 58), abs=2)


def test_an_old_value_is_gone_with_its_rich_text(source):
    form(source, value="Former")
    with editing(source) as pdf:
        pdf.pages[0].Annots[0].RV = "<p>Former</p>"
        del pdf.pages[0].Annots[0].DV
    result = fill(source, name1="").path
    assert not holds(result, "Former")
    assert field_values(result)["agreed1"] == "/Yes"


def test_a_box_without_appearances_is_ticked_and_cleared(source):
    ticked = fill(one_field(source, kind="Btn"), who="Yes").path
    assert field_values(ticked) == {"who": "/Yes"}
    assert ink(picture(ticked))
    cleared = fill(ticked, who="Off").path
    assert field_values(cleared) == {"who": "/Off"}
    assert not ink(picture(cleared))


def test_a_radio_group_keeps_its_own_appearances_and_state_names(source):
    annotated(source, widget("/Rect [20 20 40 40]"), widget("/Rect [60 20 80 40]"))
    with editing(source) as pdf:
        group = pdf.make_indirect(parsed(f"/FT /Btn /T (size) /Ff {RADIO} /V /Small"))
        pdf.Root.AcroForm.Fields, group.Kids = [group], list(pdf.pages[0].Annots)
        for button, state in zip(group.Kids, ("/Small", "/Gr#F6#DFer"), strict=True):
            button.Parent, button.AP = group, parsed(f"/N <<{state} 0>>")
            button.AP.N[pikepdf.Object.parse(state.encode())] = appearance(pdf, b"0 0 10 10 re f")
        group.Kids[0].AS = pikepdf.Name.Small
    small, large = ask("fill_form", "controls", source)
    assert small["value"] == small["onState"] == "Small"
    result = fill(source, size=large["onState"]).path
    assert ink(picture(result)) == pytest.approx((60, 160, 80, 180), abs=1)
    with pikepdf.open(result) as pdf:
        assert pdf.Root.AcroForm.Fields[0].V.unparse().upper() == b"/GR#F6#DFER"


def test_a_combo_box_stores_the_export_value_and_shows_its_text(source):
    result = fill(one_field(source, f"/Ff {COMBO} {PLANETS}", "Ch"), who="3").path
    assert (field_values(result), page_texts(result)) == ({"who": "3"}, ["Earth"])
    editable = one_field(source, f"/Ff {COMBO | EDITABLE} {PLANETS}", "Ch")
    assert page_texts(fill(editable, who="Pluto").path) == ["Pluto"]


def test_a_list_box_scrolls_to_its_choices(source):
    result = fill(one_field(source, f"/Ff {MULTIPLE} {PLANETS}", "Ch"), who=["5", "4"]).path
    assert first_widget(result, "/V") == b"[ (4) (5) ]"
    assert first_widget(result, "/I") == b"[ 3 4 ]"
    assert page_texts(result) == ["Mars Jupiter"]


def test_widgets_of_one_name_all_show_the_value(source):
    twins = [widget(f"/FT /Tx /T (who) /Rect [20 {y} 220 {y + 30}]") for y in (20, 150)]
    assert page_texts(fill(annotated(source, *twins), who="Ada").path) == ["Ada Ada"]


@pytest.mark.filterwarnings("ignore:.*not reachable from /AcroForm")
def test_widgets_that_the_form_lost_are_listed_again(source):
    with editing(one_field(source)) as pdf:
        del pdf.Root.AcroForm
    assert field_values(fill(source, who="Ada").path) == {"who": "Ada"}


def test_a_hybrid_form_loses_its_xfa_and_says_so(source):
    with editing(one_field(source)) as pdf:
        pdf.Root.AcroForm.XFA = pdf.make_stream(b"<xdp>Former</xdp>")
    result = fill(source, who="Ada")
    assert result.codes == {"xfa_removed"}
    assert not holds(result.path, "Former")


def test_a_filled_archive_embeds_every_font(source):
    other = widget("/FT /Tx /T (other) /V (Old) /Rect [20 20 220 50]")
    claiming(annotated(source, widget(f"/FT /Tx /T (who) {FIELD}"), other))
    result = fill(source, who="Ada")
    assert not result.codes
    with pikepdf.open(result.path) as pdf:
        fonts = [f for each in pdf.pages[0].Annots for f in each.AP.N.Resources.Font.values()]
        assert [font.Subtype for font in fonts] == ["/Type0", "/Type0"]


@pytest.mark.parametrize(
    ("kind", "entries", "value", "cause"),
    [
        ("Tx", "/MaxLen 3", "Secret", "longer"),
        ("Tx", "/Ff 1", "Secret", "read-only"),
        ("Tx", "", ["Secret", "two"], "only one"),
        ("Btn", "", "Secret", "does not offer"),
        ("Ch", f"/Ff {COMBO} {PLANETS}", "Secret", "does not offer"),
        ("Ch", PLANETS, ["1", "2"], "only one"),
    ],
)
def test_an_unfit_value_is_explained_without_telling_an_agent(source, kind, entries, value, cause):
    with pytest.raises(InvalidInput, match=cause) as problem:
        fill(one_field(source, f"/TU (Diagnosis) {entries}", kind), who=value)
    assert "Diagnosis" in str(problem.value.detail)
    assert not problem.value.words.placeholders


def test_a_file_without_fields_points_to_annotating(source):
    with pytest.raises(Refusal, match="Annotate"):
        fill(numbered(source))


def test_the_panel_gets_what_can_be_seen_and_filled(source):
    annotated(
        source,
        widget(f"/FT /Tx /T (who) /TU (Your name) /V (Ada) /Ff 2 {FIELD}"),
        "/Subtype /Widget /F 2 /FT /Tx /T (hidden) /Rect [0 0 9 9]",
        widget(f"/FT /Btn /T (print) /Ff {PUSH_BUTTON} /Rect [0 0 9 9]"),
    )
    (control,) = ask("fill_form", "controls", source)
    assert (control["label"], control["value"], control["required"]) == ("Your name", "Ada", True)
    assert control["box"] == {"left": 20, "top": 20, "width": 200, "height": 30}


@pytest.mark.parametrize("entries", ["/Q 2", f"/Ff {COMB} /MaxLen 9", "/DA (/Helv 0 Tf 0 g)"])
def test_the_panels_letters_lie_where_the_saved_ones_do(source, entries):
    (control,) = ask("fill_form", "controls", one_field(source, entries))
    path = ask("fill_form", "letters", source, text="TILE 17", frame=control["frame"])["path"]
    numbers = [float(n) for n in path.translate(str.maketrans("MLQ", "   ")).split()]
    xs, ys = numbers[::2], numbers[1::2]
    shown = [20 + edge for edge in (min(xs), min(ys), max(xs), max(ys))]
    assert ink(picture(fill(source, who="TILE 17").path)) == pytest.approx(shown, abs=1.5)
