"""Signing and checking with the browser's own cryptography, and what the page says of them."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.certificates import (
    PASSWORD,
    holder,
    issued,
    pyhanko_accepts,
    root,
    sign,
    timestamp,
)
from tests.support.documents import numbered
from tests.support.readers import page_texts


def type_password(tab, password):
    tab.page.get_by_label("The certificate’s password").fill(password)
    return tab.press_run()


def codes(reply):
    return {notice["code"] for notice in reply["notices"]}


@pytest.mark.parametrize(
    ("kind", "flags", "password"),
    [
        ("rsa", ("-legacy",), "sandi ñ 鍵"),
        ("p256", (), "sandi ñ 鍵"),
        ("p521", ("-certpbe", "PBE-SHA1-3DES", "-keypbe", "PBE-SHA1-3DES", "-macalg", "sha1"), ""),
        ("rsa", ("-LMK", "-CSP", "Provider", "-keysig", "-certpbe", "NONE"), PASSWORD),
    ],
    ids=["macos", "openssl", "old windows", "windows attributes"],
)
def test_each_export_signs_and_nothing_of_it_is_told(tab, tmp_path, kind, flags, password):
    key = issued(kind=kind).exported(tmp_path / "key.pfx", *flags, password=password)
    files = tab.pick(sign(numbered(tmp_path / "a.pdf", 1)), key)
    assert tab.run("certify_pdf", certificate=files[1]["id"])["code"] == "password_needed"
    assert type_password(tab, password)["status"] == "done"
    assert pyhanko_accepts(tab.download()[0]) == [True, True]
    told = json.dumps([tab.replies, tab.console, tab.page.evaluate("({...localStorage})")])
    assert not any(secret in told for secret in ("Budi", "sandi", PASSWORD))


def test_a_wrong_password_is_asked_for_again_and_the_box_shows(tab, tmp_path):
    files = tab.pick(numbered(tmp_path / "a.pdf", 1), issued().p12(tmp_path / "key.p12"))
    refused = tab.run("certify_pdf", certificate=files[1]["id"], certificate_password=PASSWORD)
    assert refused["code"] == "password_from_agent"
    tab.run("certify_pdf", certificate=files[1]["id"])
    tab.page.get_by_role("button", name="Add a box").click()
    tab.page.get_by_label("The certificate’s password").fill("wrong")
    tab.page.locator("main form button[type=submit]").click()
    expect(tab.page.locator("main form")).to_contain_text("not the certificate’s password")
    assert type_password(tab, PASSWORD)["status"] == "done"
    assert "Digitally signed by Budi" in page_texts(tab.download()[0])[0]


def test_every_scheme_is_checked_and_a_changed_byte_is_found(tab, tmp_path):
    path = sign(numbered(tmp_path / "a.pdf", 1), issued(), pss=True)
    timestamp(sign(sign(path, issued(), "Second"), issued(kind="p384"), "Third"))
    (broken := tmp_path / "b.pdf").write_bytes(
        path.read_bytes().replace(b"ReportLab", b"ReportLob")
    )
    good, bad, anchor = (
        it["id"] for it in tab.pick(path, broken, root().public(tmp_path / "r.crt"))
    )
    reply = tab.run("check_signatures", files=[good], trusted=[anchor])
    assert codes(reply) == {"signatures_intact"}
    expect(tab.page.get_by_text("Signer trusted")).to_have_count(4)
    reply = tab.run("check_signatures", files=[bad], trusted=[anchor])
    assert codes(reply) == {"signature_broken", "signer_not_verified"}
    expect(tab.page.get_by_text("Broken", exact=True)).to_have_count(4)


def test_a_signed_file_has_a_badge_and_tools_say_what_becomes_of_it(tab, tmp_path):
    tab.open("rotate_pages")
    tab.pick(sign(numbered(tmp_path / "a.pdf", 1), holder()))
    form = tab.page.locator("main form")
    expect(tab.page.get_by_role("link", name="Has a signature").first).to_be_attached()
    expect(form).to_contain_text("which the result will not have")
    tab.open("annotate_pdf")
    expect(form).to_contain_text("will be appended")
    tab.page.get_by_label("Make them part of the page").check()
    expect(form).to_contain_text("which the result will not have")
    tab.page.get_by_label("Make them part of the page").uncheck()
    tab.run("rotate_pages")
    expect(tab.page.get_by_role("link", name="Has a signature")).to_have_count(0)
