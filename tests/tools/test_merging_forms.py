"""Each copy of a merged form calculates with its own fields."""

import pikepdf
import pytest

from tests.support.documents import editing, form
from tests.support.forms import invoice
from tests.support.readers import field_values
from tests.support.running import run_tool


def test_each_invoice_adds_up_its_own_prices(tmp_path):
    both = run_tool("merge_pdf", invoice(tmp_path / "a.pdf"), invoice(tmp_path / "b.pdf")).path
    prices = {"price.a": "1", "price.b": "2", "price_2.a": "30", "price_2.b": "40"}
    filled = field_values(run_tool("fill_form", both, values={"f1": prices}).path)
    assert (filled["total"], filled["total_2"]) == ("3", "70")


@pytest.mark.parametrize(
    ("script", "renamed"),
    [
        ('this.getField("name1").value', 'this.getField("name1_2").value'),
        ("getField( 'name1.' + row)", "getField( 'name1_2.' + row)"),
        ('AFSimple_Calculate("SUM", "name1, x")', 'AFSimple_Calculate("SUM", "name1_2, x")'),
        ('resetForm(["x", "agreed1"])', 'resetForm(["x", "agreed1_2"])'),
        ('event.value = "name1"; getField("name10")', 'event.value = "name1"; getField("name10")'),
    ],
)
def test_only_names_of_fields_change_in_a_script(tmp_path, script, renamed):
    with editing(path := form(tmp_path / "a.pdf")) as pdf:
        action = pikepdf.Dictionary(S=pikepdf.Name.JavaScript, JS=pdf.make_stream(script.encode()))
        action = pdf.make_indirect(action)
        action.Next = action
        pdf.Root.AcroForm.Fields[0].AA = pikepdf.Dictionary(C=action)
    with pikepdf.open(run_tool("merge_pdf", path, path).path) as pdf:
        scripts = [field.AA.C.JS for field in pdf.Root.AcroForm.Fields if "/AA" in field]
        texts = [
            it.read_bytes().decode() if isinstance(it, pikepdf.Stream) else str(it)
            for it in scripts
        ]
    assert texts == [script, renamed]
