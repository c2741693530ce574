"""Office and text files as PDFs. In a process, LibreOffice lays out the former."""

import zipfile

import pikepdf
import pytest

from lembar.base.errors import LembarError
from tests.support.forms import assert_tags_are_sound
from tests.support.office_files import letter, sentence
from tests.support.readers import assert_sound, bookmarks, page_texts
from tests.support.running import run_tool


def converted(path, content, encoding="utf-8"):
    path.write_bytes(content.encode(encoding))
    result = run_tool("text_to_pdf", path).path
    assert_sound(result)
    return result


def test_markdown_is_tagged_and_has_bookmarks_and_links(tmp_path):
    body = "\n\n".join(sentence(150, seed) for seed in range(8))
    listed, tabled = "- *one*\n- [two](https://example.org/)", "| A | B |\n|-|-|\n| 1 | 2 |"
    text = "\n\n".join(["# Plan", listed, tabled, body, "## End"])
    result = converted(tmp_path / "a.md", text)
    assert len(bookmarks(result)) == 2
    assert "*" not in page_texts(result)[0]
    assert_tags_are_sound(result)
    with pikepdf.open(result) as pdf:
        assert pdf.pages[0].Annots[0].A.URI == "https://example.org/"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_reads_the_same_however_it_was_saved(tmp_path, encoding):
    line = "Le café est déjà fermé, et “l’été” (# *fini*) coûte 5 € à Noël."
    assert page_texts(converted(tmp_path / "a.txt", f"{line}\r\n", encoding)) == [line]


def test_a_long_csv_repeats_its_header(tmp_path):
    rows = "".join(f'{n};"Oak; elm"\n' for n in range(150))
    pages = page_texts(converted(tmp_path / "a.csv", f"Number;Trees\n{rows}"))
    assert len(pages) > 1
    assert all("Trees" in page and "Oak; elm" in page for page in pages)


def test_a_word_file_is_printed(tmp_path):
    assert (
        "Curriculum vitae"
        in page_texts(run_tool("office_to_pdf", letter(tmp_path / "a.docx")).path)[0]
    )


@pytest.mark.parametrize(
    ("name", "head", "remedy"),
    [
        ("old.doc", bytes.fromhex("d0cf11e0a1b11ae1"), "(?i)docx"),
        (
            "locked.docx",
            bytes.fromhex("d0cf11e0a1b11ae1") + "EncryptedPackage".encode("utf-16-le"),
            "password",
        ),
        ("cut.docx", b"PK\x03\x04", "damaged"),
    ],
)
def test_what_cannot_be_opened_is_refused_with_the_remedy(tmp_path, name, head, remedy):
    (tmp_path / name).write_bytes(head + bytes(600))
    with pytest.raises(LembarError, match=remedy):
        run_tool("office_to_pdf", tmp_path / name)


def test_a_package_that_unpacks_too_far_is_refused(tmp_path):
    with (
        zipfile.ZipFile(
            letter(tmp_path / "a.docx"), "a", zipfile.ZIP_DEFLATED, compresslevel=1
        ) as package,
        package.open("word/vast.xml", "w") as part,
    ):
        for _megabyte in range(600):
            part.write(bytes(1_000_000))
    with pytest.raises(LembarError) as refusal:
        run_tool("office_to_pdf", tmp_path / "a.docx")
    assert refusal.value.code == "too_large"
