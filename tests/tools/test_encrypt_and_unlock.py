import secrets

import pikepdf
import pypdfium2
import pytest

from lembar.base.errors import InvalidInput, PasswordNeeded, Refusal
from lembar.hosts.native.services import aes
from tests.support import documents, readers
from tests.support.running import run_tool


@pytest.fixture
def book(tmp_path):
    return documents.book(tmp_path / "book.pdf", word="Hushed")


def encrypt(path, new_password, password=None, **options):
    typed = {"password": new_password, "password_again": new_password, **options}
    return run_tool("encrypt_pdf", path, password=password, options=typed)


@pytest.mark.parametrize("password", ["correct horse", "Zoë’s 密码", " (\\ ", "x" * 127])
def test_three_readers_open_it_with_its_password_and_only_with_it(book, password):
    path = encrypt(book, password).path
    readers.assert_sound(path, password)
    with pikepdf.open(path, password=password) as pdf:
        assert (pdf.encryption.R, pdf.encryption.bits) == (6, 256)
        assert pdf.Root.Outlines.First.Title == "Hushed chapter 1"
    with pypdfium2.PdfDocument(path, password) as pdf:
        assert pdf[0].get_textpage().get_text_range() == "Hushed 1"
    if len(password) <= 32:  # Poppler's commands cut a longer one short.
        assert readers.page_texts(path, password)[0] == "Hushed 1"
    for wrong in ("", password[:-1]):
        assert readers.page_texts(path, wrong) == []
        with pytest.raises(pikepdf.PasswordError):
            pikepdf.open(path, password=wrong)
        with pytest.raises(pypdfium2.PdfiumError):
            pypdfium2.PdfDocument(path, wrong)


def test_nothing_is_left_in_the_clear_and_the_file_hardly_grows(book):
    with documents.editing(book) as pdf, pdf.open_metadata() as metadata:
        metadata["dc:title"] = "Hushed"
    first, second = (encrypt(book, "pw").path.read_bytes() for _ in range(2))
    assert b"Hushed" not in first
    assert first[-400:] != second[-400:]
    assert len(first) <= 1.1 * book.stat().st_size + 2000


@pytest.mark.parametrize("password", ["น้ำ", "Nº1", "Zoe\u0308", "two\xa0words", "ｗｉｄｅ"])
def test_a_password_that_readers_disagree_on_is_turned_down(book, password):
    with pytest.raises(InvalidInput, match="could not open") as raised:
        encrypt(book, password)
    assert raised.value.option == "password"


def test_the_xmp_of_a_page_is_decrypted_where_the_documents_is_plain(book):
    with documents.editing(book) as pdf:
        pdf.pages[0].Metadata = pdf.make_stream(b"<?xpacket?>Of a page", Type=pikepdf.Name.Metadota)
        pdf.Root.Metadata = pdf.make_stream(b"<?xpacket?>Of it all", Type=pikepdf.Name.Metadata)
    with pikepdf.open(book, allow_overwriting_input=True) as pdf:
        plain_metadata = pikepdf.Encryption(user="pw", R=4, metadata=False)
        pdf.save(book, encryption=plain_metadata, fix_metadata_version=False)
    book.write_bytes(book.read_bytes().replace(b"/Metadota", b"/Metadata"))
    with pikepdf.open(run_tool("unlock_pdf", book, password="pw").path) as pdf:
        assert pdf.pages[0].Metadata.read_bytes().endswith(b"Of a page")
        assert pdf.Root.Metadata.read_bytes().endswith(b"Of it all")


@pytest.mark.parametrize(
    ("options", "option"),
    [
        ({"password": "a", "password_again": "b"}, "password_again"),
        ({"password": "", "password_again": ""}, "password"),
        ({"password": "\xad", "password_again": "\xad"}, "password"),
        ({"password": "a\x07", "password_again": "a\x07"}, "password"),
        ({"password": "密" * 43, "password_again": "密" * 43}, "password"),
        ({"owner_password": "pw", "allow_copying": False}, "owner_password"),
    ],
)
def test_passwords_that_would_not_protect_are_turned_down(book, options, option):
    with pytest.raises(InvalidInput) as raised:
        run_tool("encrypt_pdf", book, options={"password": "pw", "password_again": "pw", **options})
    assert raised.value.option == option


@pytest.mark.parametrize("owner", ["", "the owner"])
def test_restrictions_bind_the_reader_but_not_the_owner(book, owner):
    result = encrypt(book, "pw", allow_printing=False, allow_copying=False, owner_password=owner)
    assert "permissions_advisory" in result.codes
    with pikepdf.open(result.path, password="pw") as pdf:
        assert not any((pdf.owner_password_matched, pdf.allow.print_lowres, pdf.allow.extract))
        assert all((pdf.allow.modify_other, pdf.allow.modify_form, pdf.allow.accessibility))
    if owner:
        with pikepdf.open(result.path, password=owner) as pdf:
            assert pdf.owner_password_matched


def test_a_new_password_replaces_the_old_and_an_archive_claim_goes(book):
    result = encrypt(documents.encrypted(documents.claiming(book)), "new", password="secret")
    assert result.codes == {"pdfa_removed", "keep_password"}
    assert readers.page_texts(result.path, "secret") == []
    assert readers.page_texts(result.path, "new")[0] == "Hushed 1"


def missing(*arguments):
    raise NotImplementedError


def corrupts_streams(key, iv, blocks, real=aes.encrypt_cbc):
    """Passes the known-answer check, and derives keys correctly."""
    is_stream = len(key) == 32 and len(blocks) > 32
    return real(key, iv, blocks[:-1] + b"?" if is_stream else blocks)


@pytest.mark.parametrize(
    ("module", "name", "fault"),
    [
        (aes, "encrypt_cbc", missing),
        (aes, "encrypt_cbc", lambda key, iv, blocks: blocks),
        (aes, "encrypt_cbc", corrupts_streams),
        (secrets, "token_bytes", bytes),
    ],
)
def test_faulty_cryptography_is_a_refusal(book, monkeypatch, module, name, fault):
    monkeypatch.setattr(module, name, fault)
    with pytest.raises(Refusal) as raised:
        encrypt(book, "pw")
    assert raised.value.code == "encryption_unavailable"


@pytest.mark.parametrize("revision", [2, 3, 4, 6])
@pytest.mark.parametrize("password", ["sécret", "owner"])
def test_unlocking_with_either_password(book, revision, password):
    locked = documents.encrypted(book, user="sécret", revision=revision)
    result = run_tool("unlock_pdf", locked, password=password)
    readers.assert_sound(result.path)
    assert readers.bookmarks(result.path)[0] == (0, "Hushed chapter 1", 0)
    assert readers.page_texts(result.path)[3] == "Hushed 4"


@pytest.mark.parametrize("password", [None, "wrong"])
def test_unlocking_never_guesses(book, password):
    with pytest.raises(PasswordNeeded):
        run_tool("unlock_pdf", documents.encrypted(book, user="1234"), password=password)


def test_a_file_with_only_an_owner_password_opens_unprompted_and_its_restrictions_are_told(book):
    result = run_tool("unlock_pdf", documents.encrypted(book, user=""))
    assert "restrictions" in str(result.notices[0].message)
    with pikepdf.open(result.path) as pdf:
        assert not pdf.is_encrypted


def test_unlocking_a_plain_file_leaves_it_as_it_is(book):
    result = run_tool("unlock_pdf", documents.signed(book))
    assert (result.path.read_bytes(), result.codes) == (book.read_bytes(), {"not_encrypted"})
