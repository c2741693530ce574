"""Signing with a certificate, and the edits that leave signatures whole."""

import pikepdf
import pytest

from lembar.base.errors import LembarError
from tests.support.certificates import (
    PASSWORD,
    holder,
    issued,
    pdfsig_accepts,
    pyhanko_accepts,
    sign,
)
from tests.support.documents import editing, encrypted, form, numbered
from tests.support.forms import annotated, assert_tags_are_sound, changed_area, widget
from tests.support.readers import assert_sound, field_values, holds, page_texts, picture
from tests.support.running import ask, run_tool
from tests.support.structured import tag

BOX = {"left": 120, "top": 20, "width": 200, "height": 80}
STROKE = {"kind": "strokes", "page": 0, "box": BOX, "strokes": [[[0, 0], [1, 1]]], "colour": "red"}
INTACT = {"signatures_intact", "signer_not_verified"}
ADDED_TO = INTACT | {"changed_after_signing", "change_permitted"}


@pytest.fixture
def plain(tmp_path):
    return form(tmp_path / "a.pdf")


def certify(path, key=None, typed=PASSWORD, **options):
    key = key or issued().p12(path.with_name("key.p12"))
    return run_tool("certify_pdf", path, certificate=key, certificate_password=typed, **options)


def refusal(*arguments, **options):
    with pytest.raises(LembarError) as raised:
        certify(*arguments, **options)
    return raised.value


@pytest.mark.parametrize("kind", ["rsa", "p256", "p384", "p521"])
def test_other_software_accepts_it_with_its_chain(plain, kind):
    result = certify(plain, issued(kind=kind).p12(plain.with_name("k.p12")), reason="Setuju ✓")
    assert result.codes == {"no_timestamp"}
    assert pyhanko_accepts(result.path) == pdfsig_accepts(result.path) == [True]
    assert result.path.read_bytes().startswith(plain.read_bytes())
    assert changed_area(picture(plain), picture(result.path)) is None
    assert_sound(result.path)


@pytest.mark.parametrize("typed", [PASSWORD, "sandi ñ 鍵", ""])
@pytest.mark.parametrize("flags", [(), ("-legacy",)], ids=["aes", "rc2"])
def test_old_and_new_ciphers_open(plain, flags, typed):
    key = issued().exported(plain.with_name("key.pfx"), *flags, password=typed)
    assert pyhanko_accepts(certify(plain, key, typed).path) == [True]


def test_each_fault_of_a_certificate_is_named(plain, tmp_path):
    assert refusal(plain, typed="wrong").option == "certificate_password"
    expired = refusal(plain, holder("Old Oka", days=(-9, -2)).p12(tmp_path / "old.p12"))
    assert expired.code == "certificate_expired"
    assert "Old Oka" in str(expired.detail)
    assert "Old Oka" not in expired.message
    assert "not a .p12" in refusal(plain, holder().public(tmp_path / "a.cer")).message
    assert (
        "no private key" in refusal(plain, holder().exported(tmp_path / "b.p12", "-nokeys")).message
    )
    assert "not meant" in refusal(plain, holder(role="cipher").p12(tmp_path / "c.p12")).message
    assert (
        refusal(plain, holder(kind="k1").p12(tmp_path / "d.p12")).code == "unsupported_certificate"
    )


@pytest.mark.parametrize("rotation", [0, 90])
def test_a_visible_signature_lies_in_its_box(tmp_path, rotation):
    with editing(path := tag(numbered(tmp_path / "a.pdf", 2))) as pdf:
        pdf.pages[1].Rotate = rotation
    result = certify(sign(path), place={"f1": {"page": 1, "box": BOX, "drawing": STROKE}})
    left, top, right, bottom = changed_area(picture(path, 2), picture(result.path, 2))
    assert 120 <= left < right <= 320
    assert 20 <= top < 30 < 80 < bottom <= 100
    assert "Digitally signed by Budi" in page_texts(result.path)[1]
    assert_tags_are_sound(result.path)
    assert run_tool("check_signatures", result.path).codes == INTACT
    assert pyhanko_accepts(result.path) == [True, True]


def test_a_signer_is_told_of_a_box_on_what_another_has_signed(tmp_path):
    path = numbered(tmp_path / "a.pdf", 1)
    on_print = {"f1": {"box": BOX | {"left": 60, "top": 60}}}
    assert certify(path, place=on_print).codes == {"no_timestamp"}
    assert "signed_content_covered" in certify(sign(path), place=on_print).codes
    assert certify(path, place={"f1": {"box": BOX}}).codes == {"no_timestamp"}


def test_an_empty_field_is_signed_and_its_lock_holds(tmp_path):
    path = annotated(
        tmp_path / "a.pdf",
        widget("/FT /Tx /T (sum) /Rect [10 10 90 30]"),
        widget("/FT /Sig /T (buyer) /Rect [10 50 190 100] /Lock <</Action /All>>"),
    )
    sign(path, certify=True)
    assert [it["field"] for it in ask("certify_pdf", "signature_fields", path)] == ["buyer"]
    signed = certify(path, place={"f1": {"field": "buyer"}}).path
    assert pyhanko_accepts(signed) == [True, True]
    assert ask("certify_pdf", "signature_fields", signed) == []
    assert "signature_removed" in run_tool("fill_form", signed, values={"f1": {"sum": "9"}}).codes


@pytest.mark.parametrize(("allow", "level"), [("nothing", 1), ("forms", 2), ("comments", 3)])
def test_a_certification_limits_what_follows(plain, allow, level):
    certified = certify(plain, allow=allow).path
    with pikepdf.open(certified) as pdf:
        assert level == pdf.Root.Perms.DocMDP.Reference[0].TransformParams.P
    assert refusal(certified, allow="forms").option == "allow"
    assert refusal(certified, place={"f1": {"box": BOX}}).code == "signing_forbidden"
    if level == 1:
        assert refusal(certified).code == "signing_forbidden"
    else:
        assert pyhanko_accepts(certify(certified).path) == [True, True]
    annotated = run_tool("annotate_pdf", certified, marks={"f1": [STROKE]})
    assert annotated.codes == {"signature_kept" if level == 3 else "signature_removed"}


def test_a_locked_file_stays_locked(plain):
    signed = certify(encrypted(plain), password="secret", reason="Agreed").path
    assert pyhanko_accepts(signed, password="secret") == [True]
    with pytest.raises(pikepdf.PasswordError):
        pikepdf.open(signed)


def test_a_damaged_file_is_repaired_first(plain):
    plain.write_bytes(b"junk\n" + plain.read_bytes())
    result = certify(plain)
    assert "repaired" in result.codes
    assert pyhanko_accepts(result.path) == [True]


def test_filling_in_keeps_a_signature(plain):
    name = next(iter(field_values(plain)))
    result = run_tool("fill_form", sign(plain, certify=True), values={"f1": {name: "Ωμέγα"}})
    assert result.codes == {"signature_kept", "earlier_values_remain"}
    assert field_values(result.path)[name] == "Ωμέγα"
    assert pyhanko_accepts(result.path) == pdfsig_accepts(result.path) == [True]
    assert run_tool("check_signatures", result.path).codes == ADDED_TO


def test_a_value_that_is_replaced_is_said_to_remain_and_a_first_one_is_not(tmp_path):
    path = annotated(tmp_path / "a.pdf", widget("/FT /Tx /T (pay) /Rect [10 10 190 30]"))
    first = run_tool("fill_form", sign(path), values={"f1": {"pay": "Secret 1"}})
    assert first.codes == {"signature_kept"}
    second = run_tool("fill_form", first.path, values={"f1": {"pay": ""}})
    (notice,) = (it for it in second.notices if it.code == "earlier_values_remain")
    assert "pay" in str(notice.detail)
    assert not holds(run_tool("sanitize_pdf", second.path).path, "Secret 1")


def test_filling_in_leaves_an_empty_signature_field_as_it_was_signed(tmp_path):
    path = annotated(
        tmp_path / "a.pdf",
        widget("/FT /Tx /T (sum) /Rect [10 10 90 30]"),
        widget("/FT /Sig /T (buyer) /Rect [10 50 190 100] /MK <</BC [0]>>"),
    )
    result = run_tool("fill_form", sign(path), values={"f1": {"sum": "9"}})
    assert pyhanko_accepts(result.path) == [True]


@pytest.mark.parametrize("tool", ["annotate_pdf", "sign_pdf"])
def test_marks_keep_a_signature(tmp_path, tool):
    path = sign(tag(numbered(tmp_path / "a.pdf", 1)))
    result = run_tool(tool, path, marks={"f1": [STROKE]})
    assert "signature_kept" in result.codes
    assert changed_area(picture(path), picture(result.path))
    assert pdfsig_accepts(result.path) == [True]
    assert run_tool("check_signatures", result.path).codes == ADDED_TO


def test_burning_marks_in_removes_it(plain):
    result = run_tool("annotate_pdf", sign(plain), marks={"f1": [STROKE]}, burn_in=True)
    assert result.codes == {"signature_removed"}
    assert pdfsig_accepts(result.path) == []
