import pytest

from lembar.base.errors import InvalidInput
from lembar.pdf.operations.forms import scripts
from tests.support.documents import editing
from tests.support.forms import MONEY, invoice, scripted
from tests.support.readers import assert_sound, field_values, page_texts
from tests.support.running import ask, run_tool


@pytest.fixture
def source(tmp_path):
    return tmp_path / "form.pdf"


def fill(path, **values):
    return run_tool("fill_form", path, values={"f1": values})


def test_a_total_is_worked_out_and_shown_as_the_form_formats_it(source):
    result = fill(invoice(source), **{"price.a": "1200.1", "price.b": "34.2"})
    assert result.codes == set()
    assert field_values(result.path)["total"] == "1234.3"
    assert page_texts(result.path)[0].split() == ["$1,200.10", "$34.20", "$1,234.30"]
    assert_sound(result.path)


def test_answers_by_label_are_worked_out_too(source):
    result = run_tool("fill_form", invoice(source), answers={"price.a": "2", "price.b": "3"})
    assert field_values(result.path)["total"] == "5"


@pytest.mark.parametrize(("typed", "reason"), [("ten", "format"), ("-1", "greater than")])
def test_a_value_that_the_form_rejects_is_named_with_its_reason(source, typed, reason):
    with pytest.raises(InvalidInput) as raised:
        fill(invoice(source), **{"price.a": typed})
    assert reason in str(raised.value.detail)
    assert "price" not in raised.value.message


def test_the_panel_is_told_what_saving_would_do(source):
    found = ask("fill_form", "workings", invoice(source), values={"price.a": "7", "price.b": "x"})
    assert found["values"] == {"total": "7"}
    assert found["shown"] == {"price.a": "$7.00", "total": "$7.00"}
    assert list(found["rejections"]) == ["price.b"]


@pytest.mark.parametrize("typed", ["007", "1.50", "12345678901234567890", "1,5", "山田 (a\\b)"])
def test_text_beside_scripts_stays_as_it_was_typed(source, typed):
    scripted(source, {"T": "code"}, {"T": "sum", "F": MONEY})
    assert field_values(fill(source, code=typed).path)["code"] == typed


def test_a_tick_can_clear_another_and_count_in_a_sum(source):
    clear = "if (event.target.value != 'Off') getField('{}').value = 'Off'"
    fee = "event.value = fee(getField('post').value)"
    fields = [
        {"T": "post", "FT": "Btn", "U": clear.format("collect")},
        {"T": "collect", "FT": "Btn", "U": clear.format("post")},
        {"T": "fee", "C": fee},
    ]
    scripted(source, *fields, library="function fee(tick) { return tick == 'Off' ? 0 : 4.5 }")
    values = field_values(fill(source, collect="Yes", post="Yes").path)
    assert (values["post"], values.get("collect", "/Off"), values["fee"]) == ("/Yes", "/Off", "4.5")


@pytest.mark.parametrize(
    "script", ["missing()", "getField('who').display = display.hidden", "while (true);"]
)
def test_a_script_that_cannot_be_followed_is_mentioned(source, script, monkeypatch):
    monkeypatch.setattr(scripts, "MAX_SCRIPT_SECONDS", 0.5)
    result = fill(scripted(source, {"T": "who", "V": script}), who="Ada")
    assert result.codes == {"scripts_not_run"}
    assert field_values(result.path) == {"who": "Ada"}


def test_rules_that_only_the_xfa_copy_holds_are_mentioned(source):
    with editing(scripted(source, {"T": "who"})) as pdf:
        pdf.Root.AcroForm.XFA = pdf.make_stream(b"<event><script>a.rawValue = 0</script></event>")
    assert "tick only one" in ask("fill_form", "workings", source, values={})["caveat"]
    assert fill(source, who="Ada").codes == {"scripts_not_run", "xfa_removed"}
