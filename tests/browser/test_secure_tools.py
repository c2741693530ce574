import pikepdf
import pytest
from playwright.sync_api import expect

from tests.support import documents, readers
from tests.support.drawn_pages import Drawing, images_in, line

PASSWORD = "Zoë’s 密码"
AES_SETTINGS = "{disablePadding:!0}"
"""As the bundler spells those of `services/aes.ts`."""
AES_FAULTS = {"missing": "{get disablePadding(){throw Error()}}", "wrong": "{}"}


def type_passwords(tab, first=PASSWORD, second=PASSWORD):
    tab.page.get_by_label("Password", exact=True).fill(first)
    tab.page.get_by_label("Password again", exact=True).fill(second)


def test_encrypting_then_unlocking(tab, tmp_path):
    tab.pick(documents.numbered(tmp_path / "a.pdf", 1))
    assert tab.run("encrypt_pdf", allow_printing=False)["code"] == "password_needed"
    type_passwords(tab, second="mistyped")
    tab.page.get_by_role("button", name="Encrypt", exact=True).click()
    expect(tab.page.get_by_text("The two passwords differ").first).to_be_visible()
    type_passwords(tab)
    assert [file["state"] for file in tab.press_run()["files"]] == ["locked"]
    (locked,) = tab.download()
    readers.assert_sound(locked, PASSWORD)
    assert (readers.page_texts(locked, PASSWORD), readers.page_texts(locked)) == (["Leaf 1"], [])

    assert tab.run("unlock_pdf")["code"] == "password_needed"
    tab.unlock(PASSWORD)
    assert tab.run("unlock_pdf")["status"] == "done"
    assert readers.page_texts(*tab.download()) == ["Leaf 1"]
    assert PASSWORD not in str(tab.replies)


def test_an_old_lock_opens_without_the_native_rc4(tab, tmp_path):
    tab.pick(documents.encrypted(documents.numbered(tmp_path / "a.pdf", 1), revision=3))
    tab.unlock("secret")
    assert tab.run("unlock_pdf")["status"] == "done"
    assert readers.page_texts(*tab.download()) == ["Leaf 1"]


def test_a_workflow_asks_for_the_password_before_its_first_step(tab, tmp_path):
    before = tab.pick(documents.numbered(tmp_path / "a.pdf", 1))
    steps = [{"tool": "rotate_pages"}, {"tool": "encrypt_pdf"}]
    assert tab.call("run_workflow", steps=steps)["code"] == "password_needed"
    assert tab.files() == before
    assert tab.call("download_result")["code"] == "password_needed"
    type_passwords(tab)
    reply = tab.press_run()
    assert reply["status"] == "done", reply
    with pikepdf.open(*tab.download(), password=PASSWORD) as pdf:
        assert (pdf.encryption.R, pdf.pages[0].Rotate) == (6, 90)


@pytest.mark.parametrize("fault", AES_FAULTS.values(), ids=AES_FAULTS)
def test_faulty_aes_is_a_refusal_that_the_agent_is_told_to_pass_on(open_tab, tmp_path, fault):
    def break_aes(route):
        response = route.fetch()
        route.fulfill(response=response, body=response.text().replace(AES_SETTINGS, fault))

    tab = open_tab(service_workers="block")
    tab.page.context.route("**/assets/worker-*/*.js", break_aes)
    before = tab.pick(documents.numbered(tmp_path / "a.pdf", 1))
    tab.run("encrypt_pdf")
    type_passwords(tab)
    reply = tab.press_run()
    assert (reply["status"], reply["code"]) == ("refused", "encryption_unavailable")
    assert reply["retry"] is False
    assert "pass" in reply["instruction"].lower()
    expect(tab.page.get_by_text("still unprotected").first).to_be_visible()
    assert tab.files() == before
    assert tab.call("download_result")["status"] == "refused"


def test_redacting_a_recognised_scan(tab, tmp_path):
    drawing = Drawing(tmp_path / "a.pdf")
    content = b"q 300 0 0 300 0 0 cm /I Do Q 3 Tr " + line("hushed kept", 50, 140, 40)
    drawing.page(content, XObject={"/I": drawing.image(documents.noise(0, 300))})
    tab.pick(drawing.save())
    assert tab.run("redact_pdf", terms=["HUSHED"])["code"] == "confirm"
    assert [notice["code"] for notice in tab.press_run()["notices"]] == ["redacted", "ocr_may_miss"]
    (result,) = tab.download()
    (image,) = images_in(result)
    assert readers.page_texts(result) == ["kept"]
    assert image.crop((50, 130, 180, 165)).getbbox() is None
