"""A locked file stays locked, with its own passwords and permissions."""

import pikepdf
import pytest

from tests.support import documents, readers
from tests.support.running import run_tool

NO_COPYING = pikepdf.Permissions(extract=False, modify_other=False)
JOBS = {
    "rotate_pages": {},
    "split_pdf": {},
    "compress_pdf": {},
    "sanitize_pdf": {},
    "n_up_pdf": {},
    "repair_pdf": {},
    "add_page_numbers": {},
    "redact_pdf": {"terms": ["1"]},
    "check_signatures": {},
}


def locked(path, user="secret", revision=6, word="Leaf", metadata=True):
    aes = revision >= 4
    settings = pikepdf.Encryption(
        user=user, owner="owner", R=revision, aes=aes, metadata=aes and metadata, allow=NO_COPYING
    )
    with pikepdf.open(documents.book(path, 3, word), allow_overwriting_input=True) as pdf:
        with pdf.open_metadata() as packet:
            packet["dc:title"] = "Ledger"
        pdf.save(path, encryption=settings, compress_streams=False)
    return path


def lock_of(path, password):
    """What a reader is allowed, and the cipher. Raises if the password does not open it."""
    readers.assert_sound(path, password)
    with pikepdf.open(path, password=password) as pdf:
        return pdf.allow, pdf.encryption.R, pdf.owner_password_matched


def needs_password(path):
    try:
        pikepdf.open(path).close()
    except pikepdf.PasswordError:
        return True
    return False


@pytest.mark.parametrize("revision", [2, 3, 4, 6])
@pytest.mark.parametrize("tool", JOBS)
def test_a_result_has_the_lock_of_its_input(tmp_path, tool, revision):
    source = locked(tmp_path / "a.pdf", revision=revision)
    result = run_tool(tool, source, password="secret", **JOBS[tool])
    assert "protection_removed" not in result.codes
    for path in result.paths:
        assert needs_password(path)
        assert [lock_of(path, it) for it in ("secret", "owner")] == [
            lock_of(source, it) for it in ("secret", "owner")
        ]
        assert readers.page_texts(path, "secret")[0]


@pytest.mark.parametrize("metadata", [True, False])
@pytest.mark.parametrize("revision", [3, 4, 6])
def test_strings_and_metadata_read_back(tmp_path, revision, metadata):
    source = locked(tmp_path / "a.pdf", revision=revision, metadata=metadata)
    result = run_tool("delete_pages", source, password="secret", pages="3").path
    with pikepdf.open(result, password="secret") as pdf:
        assert pdf.Root.Outlines.First.Title == "Leaf chapter 1"
        assert pdf.open_metadata()["dc:title"] == "Ledger"
    assert b"chapter" not in result.read_bytes()


def test_restrictions_stay_without_a_password(tmp_path):
    source = locked(tmp_path / "a.pdf", user="")
    assert lock_of(run_tool("rotate_pages", source).path, "") == lock_of(source, "")


def test_a_merge_takes_the_lock_of_the_first_file_that_needs_a_password(tmp_path):
    plain = documents.numbered(tmp_path / "a.pdf", 1, "Open")
    restricted = locked(tmp_path / "b.pdf", user="", word="Restricted")
    first, second = (locked(tmp_path / f"{n}.pdf", revision=n, word=f"R{n}") for n in (3, 6))
    result = run_tool("merge_pdf", plain, restricted, first, second, password="secret")
    assert lock_of(result.path, "secret") == lock_of(first, "secret")
    texts = readers.page_texts(result.path, "secret")
    assert texts[::3] == ["Open 1", "Restricted 3", "R3 3", "R6 3"]
    assert "protection_shared" in result.codes


def test_a_letterheads_restrictions_are_not_laid_on_the_letter(tmp_path):
    letter, head = documents.numbered(tmp_path / "a.pdf", 1), locked(tmp_path / "b.pdf", user="")
    result = run_tool("overlay_pdf", letter, overlay=head)
    with pikepdf.open(result.path) as pdf:
        assert not pdf.is_encrypted
    assert "protection_removed" in result.codes


def test_a_comparison_shows_the_pages_so_it_is_locked_too(tmp_path):
    old, new = documents.book(tmp_path / "a.pdf", 3), locked(tmp_path / "b.pdf", word="Sheet")
    assert needs_password(run_tool("compare_pdf", old, new, password="secret").path)


@pytest.mark.parametrize("tool", ["unlock_pdf", "pdf_to_pdfa", "pdf_to_text", "pdf_to_images"])
def test_what_cannot_be_locked_says_so(tmp_path, tool):
    result = run_tool(tool, locked(tmp_path / "a.pdf"), password="secret")
    assert "protection_removed" in result.codes
    assert b"/Encrypt" not in result.paths[0].read_bytes()


def test_a_new_password_replaces_the_old(tmp_path):
    options = {"password": "new", "password_again": "new"}
    result = run_tool("encrypt_pdf", locked(tmp_path / "a.pdf"), password="secret", options=options)
    assert readers.page_texts(result.path, "new")[0] == "Leaf 1"
    assert "protection_removed" not in result.codes


def test_a_part_fits_its_size_with_the_lock_counted(tmp_path):
    source = documents.encrypted(documents.album(tmp_path / "a.pdf", 4))
    two_pages = run_tool("extract_pages", source, password="secret", pages="1-2").path
    limit = two_pages.stat().st_size - 100
    parts = run_tool("split_pdf", source, password="secret", max_mb=limit / 1e6).paths
    assert max(it.stat().st_size for it in parts) <= limit
