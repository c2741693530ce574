"""The standard security handler, against files that qpdf encrypts."""

import io

import pikepdf
import pytest
from cryptography.hazmat.decrepit.ciphers.algorithms import ARC4
from cryptography.hazmat.primitives.ciphers import Cipher
from hypothesis import given
from hypothesis import strategies as st

from lembar.base.errors import PasswordNeeded, Refusal
from lembar.pdf.document.opener import open_bytes
from lembar.pdf.document.saving import document_bytes
from lembar.pdf.syntax import rc4
from lembar.pdf.syntax.objects import as_bytes, as_dict, shallow_copy
from lembar.pdf.syntax.passwords import saslprep
from lembar.pdf.syntax.streams import page_content, set_stream_data
from lembar.pdf.syntax.writer import SaveOptions

KINDS = [
    {"R": 2, "aes": False, "metadata": False},
    {"R": 3, "aes": False, "metadata": False},
    {"R": 4, "aes": False, "metadata": False},
    {"R": 4, "aes": True, "metadata": False},
    {"R": 4, "aes": True},
    {"R": 5},
    {"R": 6, "metadata": False},
    {"R": 6},
]


def locked(kind, user="user", owner="owner"):
    pdf, file = pikepdf.new(), io.BytesIO()
    page, *_others = (pdf.add_blank_page() for _ in range(3))
    page.Contents, page.Note = pdf.make_stream(b"% hushed"), pikepdf.String("quiet")
    pdf.save(file, encryption=pikepdf.Encryption(user=user, owner=owner, **kind))
    return file.getvalue()


def contents(data, password):
    page = as_dict(open_bytes(data, password).pages[0])
    return page_content(page), as_bytes(page["/Note"])


@pytest.mark.filterwarnings("ignore:.*R=5")
@pytest.mark.parametrize("kind", KINDS, ids=str)
@pytest.mark.parametrize("user", ["user", "", "Zoë €", "x" * 40])
def test_either_password_opens_it_and_no_other(kind, user):
    data = locked(kind, user)
    assert contents(data, user) == contents(data, "owner") == (b"% hushed", b"quiet")
    if user:
        with pytest.raises(PasswordNeeded):
            contents(data, "y" + user[1:])


@pytest.mark.parametrize("stated", [b"/Length 16 ", b"           "])
def test_version_4_has_128_bits_whatever_the_length_says(stated):
    data = locked({"R": 4})
    assert b"/Length 128" in data
    assert contents(data.replace(b"/Length 128", stated), "user")[1] == b"quiet"


@pytest.mark.parametrize(
    ("sound", "other"),
    [(b"/Standard", b"/PubSecXY"), (b"/V 5", b"/V 9"), (b"/AESV3", b"/AESV9"), (b"/UE", b"/XE")],
)
def test_another_or_a_damaged_handler_is_refused(sound, other):
    with pytest.raises(Refusal, match="not by a password"):
        contents(locked({"R": 6}).replace(sound, other), "user")


@given(st.binary(min_size=16, max_size=16), st.binary(max_size=600))
def test_the_browsers_rc4_is_openssls(key, data):
    assert rc4._in_python(key, data) == Cipher(ARC4(key), None).encryptor().update(data)


def test_rc4_takes_a_key_that_openssl_spurns():
    key = b"eight by"  # Repeated, a key makes the same schedule.
    assert rc4.rc4(key * 5, b"some data") == rc4.rc4(key, b"some data") != b"some data"


@pytest.mark.parametrize(
    ("typed", "prepared"),
    [("I\xadX", "IX"), ("USER", "USER"), ("ª", "a"), ("Ⅸ", "IX"), ("\a", ""), ("\u06271", "")],
)
def test_saslprep_gives_the_examples_of_rfc_4013(typed, prepared):
    assert saslprep(typed) == prepared


@pytest.mark.filterwarnings("ignore:.*R=5")
@pytest.mark.parametrize("kind", KINDS, ids=str)
@pytest.mark.parametrize("change", ["none", "data", "number", "key"])
def test_a_stream_stays_as_encrypted_only_under_its_own_key(kind, change):
    document = open_bytes(original := locked(kind), "user")
    page, lock = document.pages[0], document.store.decryption
    stream = as_dict(page["/Contents"])
    encrypted = stream.stored.read()
    if change == "data":
        set_stream_data(stream, b"% other")
    elif change == "number":
        page["/Contents"] = document.add(shallow_copy(stream))
    elif change == "key":
        lock = open_bytes(locked(kind, owner="another"), "user").store.decryption
    saved = document_bytes(document, SaveOptions(encryption=lock))
    with pikepdf.open(io.BytesIO(saved), password="user") as pdf:
        assert not pdf.check_pdf_syntax()
        assert pdf.pages[0].Note == "quiet"
        content = pdf.pages[0].Contents.read_bytes()
    assert content == (b"% other" if change == "data" else b"% hushed")
    assert encrypted in original
    assert (encrypted in saved) == (change == "none" or (change == "number" and kind["R"] >= 5))
