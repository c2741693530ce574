"""The command line, as a shell runs it."""

import json
import os
import pty
import resource
import shlex
import subprocess
from functools import partial

import pikepdf
import pytest

import lembar
from lembar.cli.arguments import parse_arguments
from lembar.hosts.catalogue import all_tools
from tests.support.certificates import sign, update
from tests.support.documents import editing, encrypted, form, numbered
from tests.support.readers import page_texts, rotations
from tests.support.shell import COMMAND, ENVIRONMENT
from tests.support.updates import paint_over


@pytest.fixture
def shell(tmp_path):
    """In a folder with a.pdf and b.pdf. With `given` for its input, its output is bytes."""
    numbered(tmp_path / "a.pdf", 3), numbered(tmp_path / "b.pdf", 2, "Back")

    def run(line, given=None, stdout=subprocess.PIPE, preexec_fn=None, **variables):
        done = subprocess.run(
            [*COMMAND, *shlex.split(line)],
            cwd=tmp_path,
            env=ENVIRONMENT | variables,
            input=given or b"",
            stdout=stdout,
            stderr=subprocess.PIPE,
            preexec_fn=preexec_fn,
        )
        done.stderr = done.stderr.decode()
        if given is None and done.stdout is not None:
            done.stdout = done.stdout.decode()
        assert "Traceback" not in done.stderr
        assert "Exception" not in done.stderr
        return done

    return run


def test_nothing_is_overwritten_unasked(shell, tmp_path):
    assert shell("merge-pdf b.pdf a.pdf -o both.pdf").stdout == "both.pdf\n"
    again = shell("merge-pdf a.pdf b.pdf -o both.pdf")
    assert (again.returncode, "--force" in again.stderr) == (1, True)
    assert page_texts(tmp_path / "both.pdf")[0] == "Back 1"
    assert shell("merge-pdf a.pdf b.pdf -o both.pdf --force").returncode == 0
    assert page_texts(tmp_path / "both.pdf")[0] == "Leaf 1"


@pytest.mark.parametrize(
    ("line", "status", "words"),
    [
        ("rotate-pages a.pdf --degrees 45", 2, "--degrees"),
        ("split-pdf a.pdf -o one.pdf", 2, "several files"),
        ("encrypt-pdf a.pdf --password horse", 2, "unrecognized"),
        ("rotate-pages a.pdf --deg 180", 2, "Did you mean --degrees?"),
        ("run w.json a.pdf --forc", 2, "Did you mean --force?"),
        ("rotate a.pdf", 2, "Did you mean rotate-pages?"),
        ("edit-text a.pdf --edits [", 2, "not JSON"),
        ("""edit-text a.pdf --edits '[{"kind": "text", "size": 9}]'""", 2, "no key “size”"),
        ("rotate-pages a.pdf -o c.docx", 2, "makes .pdf, not .docx"),
        # No file is there to work on, so these are refused before the work.
        ("pdf-to-word gone.pdf -o c.pdf", 2, "makes .docx, not .pdf"),
        ("pdf-to-powerpoint gone.pdf -o c.docx", 2, "makes .pptx, not .docx"),
        ("compare-pdf gone.pdf lost.pdf -o c.txt", 2, "makes .pdf, not .txt"),
        ("check-signatures gone.pdf -o c.json", 2, "makes .pdf, not .json"),
        ("extract-images gone.pdf -o c.zip", 2, "makes .jpg or .png or .jp2, not .zip"),
        ("extract-attachments gone.pdf -o c.zip", 1, "No such file"),
        ("pdf-to-images a.pdf -o c.gif", 2, ".png or .jpg or .webp"),
        ("pdf-to-images a.pdf --format png -o c.jpg", 2, "Change one of them"),
        ("split-pdf a.pdf -o -", 2, "several files"),
        ("rotate-pages a.pdf -o - --json", 2, "both the file and JSON"),
        ("rotate-pages -", 1, "Nothing came on standard input"),
        ("rotate-pages gone.pdf", 1, "gone.pdf: No such file"),
        ("run gone.json a.pdf", 1, "gone.json: No such file"),
        ("rotate-pages .", 1, "It is a folder"),
        ("rotate-pages a.pdf -o b.pdf/c.pdf", 1, "part of that path is a file"),
        ("encrypt-pdf a.pdf", 1, "LEMBAR_PASSWORD"),
        ("delete-pages a.pdf --pages all", 1, "No page would be left"),
    ],
)
def test_the_exit_status_tells_wrong_usage_from_a_refusal(shell, tmp_path, line, status, words):
    done = shell(line)
    assert (done.returncode, words in done.stderr) == (status, True), done.stderr
    assert (done.stdout, len(list(tmp_path.iterdir()))) == ("", 2)


def test_a_batch_goes_on_past_a_bad_file_and_keeps_names_apart(shell, tmp_path):
    (tmp_path / "more").mkdir()
    numbered(tmp_path / "more/a.pdf", 1)
    done = shell("rotate-pages a.pdf gone.pdf more/a.pdf -o out/ --jobs 2 --json")
    said = json.loads(done.stdout)
    assert (done.returncode, said["status"], said["failed"][0]["source"]) == (
        1,
        "partial",
        "gone.pdf",
    )
    assert [rotations(tmp_path / it["path"]) for it in said["files"]] == [[90] * 3, [90]]


def test_bates_numbers_run_on_whatever_the_jobs(shell, tmp_path):
    shell("add-page-numbers a.pdf b.pdf --prefix Ж --run-on --jobs 2")
    assert page_texts(tmp_path / "b-numbered.pdf") == ["Back 1 Ж4", "Back 2 Ж5"]


def test_a_workflow_asks_for_what_it_does_not_keep(shell, tmp_path):
    steps = [
        {"tool": "merge_pdf"},
        {"tool": "redact_pdf", "ask": ["terms"]},
        {"tool": "encrypt_pdf", "ask": ["password", "password_again"]},
    ]
    workflow = {"format": "lembar-workflow", "version": 1, "name": "", "steps": steps}
    (tmp_path / "w.lembar.json").write_text(json.dumps(workflow))
    line = "run w.lembar.json a.pdf b.pdf -o c.pdf"
    assert "terms=" in shell(line, LEMBAR_PASSWORD="horse").stderr
    assert shell(f"{line} --set terms=Leaf", LEMBAR_PASSWORD="horse").returncode == 0
    assert shell("unlock-pdf c.pdf -o d.pdf", LEMBAR_PASSWORD="horse").returncode == 0
    assert page_texts(tmp_path / "d.pdf")[2:4] == ["3", "Back 1"]


def test_an_attachments_name_stays_inside_the_folder(shell, tmp_path):
    with editing(tmp_path / "a.pdf") as pdf:
        for name in ("../../up.txt", "con.txt", "a\x1b[2J:b.txt"):
            pdf.attachments[name] = pikepdf.AttachedFileSpec(pdf, b"x", filename=name)
    assert "\x1b" not in shell("extract-attachments a.pdf -o out/").stdout
    assert {it.name for it in (tmp_path / "out").iterdir()} == {"up.txt", "con_.txt", "a_[2J_b.txt"}


def test_every_tool_has_help():
    for tool in all_tools().values():
        with pytest.raises(SystemExit, match="0"):
            parse_arguments([tool.name.replace("_", "-"), "--help"])


@pytest.mark.parametrize("jobs", [1, 2])
def test_force_never_replaces_another_input(shell, tmp_path, jobs):
    numbered(tmp_path / "a-rotated.pdf", 1, "Other").chmod(0o600)
    done = shell(f"rotate-pages a.pdf a-rotated.pdf --force --jobs {jobs}")
    texts = [page_texts(tmp_path / name)[0] for name in done.stdout.splitlines()]
    assert texts == ["Leaf 1", "Other 1"]
    assert (tmp_path / "a-rotated.pdf").stat().st_mode & 0o777 == 0o600


def test_force_never_replaces_a_supporting_file(shell, tmp_path):
    head = numbered(tmp_path / "a-overlaid.pdf", 1, "Head")
    assert shell("overlay-pdf a.pdf b.pdf --overlay a-overlaid.pdf --force").returncode == 0
    assert page_texts(head) == ["Head 1"]


def write_workflow(folder, *steps):
    workflow = {"format": "lembar-workflow", "version": 1, "name": "", "steps": steps}
    (folder / "w.json").write_text(json.dumps(workflow))


def test_files_go_through_pipes(shell, tmp_path):
    kept = shell("extract-pages - --pages 2 -o -", given=(tmp_path / "a.pdf").read_bytes())
    assert shell("pdf-to-text - -o -", given=kept.stdout).stdout == b"Leaf 2\n"
    assert shell("merge-pdf b.pdf - -o c.pdf", given=kept.stdout).returncode == 0
    assert page_texts(tmp_path / "c.pdf") == ["Back 1", "Back 2", "Leaf 2"]
    assert shell("merge-pdf - - -o d.pdf", given=kept.stdout).returncode == 2
    assert shell("rotate-pages /dev/stdin -o e.pdf", given=kept.stdout).returncode == 0
    assert shell("text-to-pdf - -o f.pdf", given=b"Plain words").returncode == 0
    assert page_texts(tmp_path / "f.pdf") == ["Plain words"]


def test_a_terminal_is_shown_text_and_no_pdf(shell):
    screen, terminal = pty.openpty()
    refused = shell("rotate-pages a.pdf -o -", stdout=terminal)
    assert (refused.returncode, "terminal" in refused.stderr) == (2, True)
    assert shell("pdf-to-text a.pdf --pages 1 -o -", stdout=terminal).returncode == 0
    assert os.read(screen, 100).strip() == b"Leaf 1"
    os.close(screen), os.close(terminal)


@pytest.mark.parametrize("line", ["rotate-pages a.pdf -o -", "info a.pdf"])
def test_a_closed_pipe_ends_it_quietly(shell, line):
    reader, writer = os.pipe()
    os.close(reader)
    done = shell(line, stdout=writer)
    os.close(writer)
    assert (done.stderr, done.returncode) == ("", 141)


@pytest.mark.parametrize(
    ("line", "start"),
    [
        ("pdf-to-images a.pdf --pages 1 --dpi 20 -o out.JPEG", b"\xff\xd8"),
        ("pdf-to-images a.pdf --pages 1 --dpi 20 --format JPG -o out.jpeg", b"\xff\xd8"),
        ("pdf-to-images a.pdf --pages 1 --dpi 20 -o out.tmp", b"\x89PNG"),
        ("run w.json a.pdf -o out.webp", b"RIFF"),
        ("add-page-numbers a.pdf --format {n} -o out.v2", b"%PDF"),
    ],
)
def test_the_extension_chooses_the_format(shell, tmp_path, line, start):
    write_workflow(tmp_path, {"tool": "pdf_to_images", "options": {"pages": "1", "dpi": 20}})
    assert (tmp_path / shell(line).stdout.strip()).read_bytes().startswith(start)


def test_a_full_disk_is_told_and_leaves_no_file(shell, tmp_path):
    done = shell("rotate-pages a.pdf -o /dev/full --json")
    assert (done.returncode, json.loads(done.stdout)["failed"][0]["code"]) == (1, "disk_full")
    small = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (500, 500))
    done = shell(
        "rotate-pages a.pdf", preexec_fn=small, TMPDIR=str(tmp_path), PYTHONDONTWRITEBYTECODE="1"
    )
    assert (done.returncode, "TMPDIR" in done.stderr) == (1, True)
    assert len(list(tmp_path.iterdir())) == 2


def test_info_describes_each_file_that_opens(shell, tmp_path):
    form(tmp_path / "form.pdf"), encrypted(tmp_path / "b.pdf")
    (tmp_path / "cut.pdf").write_bytes(b"%PDF-1.4 and no more")
    done = shell("info a.pdf form.pdf b.pdf cut.pdf --json")
    said = json.loads(done.stdout)
    plain, filled = said["files"]
    assert (plain["page_count"], plain["sizes"][0]["paper"], plain["protection"]) == (3, "A4", None)
    assert plain["fonts"] == [{"name": "Helvetica", "embedded": False}]
    assert "Filled in 1" in [it["value"] for it in filled["fields"]]
    assert [it["code"] for it in said["failed"]] == ["password_needed", "damaged_file"]
    assert (done.returncode, "LEMBAR_PASSWORD" in said["failed"][0]["message"]) == (1, True)
    assert "AES-256; needs a password" in shell("info b.pdf", LEMBAR_PASSWORD="secret").stdout


def test_a_broken_signature_is_status_3_in_a_workflow_too(shell, tmp_path):
    signed = sign(form(tmp_path / "signed.pdf"))
    assert shell("check-signatures signed.pdf -o /dev/null").returncode == 0
    update(signed, paint_over)
    write_workflow(tmp_path, {"tool": "check_signatures"}, {"tool": "rotate_pages"})
    done = shell("run w.json signed.pdf --json")
    (finding,) = json.loads(done.stdout)["findings"]
    assert (done.returncode, finding["code"], finding["is_fault"]) == (3, "signature_altered", True)


def test_a_difference_is_status_3(shell):
    assert shell("compare-pdf a.pdf a.pdf -o /dev/null").returncode == 0
    done = shell("compare-pdf a.pdf b.pdf -o /dev/null --json")
    first = json.loads(done.stdout)["findings"][0]["details"]
    assert (done.returncode, first["new_page"]) == (3, 1)
    assert (first["removed"], first["added"]) == (["Leaf"], ["Back"])


@pytest.mark.parametrize(
    ("line", "unwanted"),
    [
        ("--version", "msgspec lembar.pdf tools"),
        ("--help", "msgspec lembar.pdf tools"),
        (
            "rotate-pages a.pdf",
            "asyncio multiprocessing ssl tqdm numpy PIL pypdf pypdfium2 fontTools cryptography "
            "lembar.office lembar.pdf.graphics lembar.pdf.reading tools.edit",
        ),
    ],
)
def test_a_small_job_imports_nothing_heavy(shell, line, unwanted):
    done = shell(line, PYTHONPROFILEIMPORTTIME="1")
    imported = [it.rpartition("|")[2].strip() + "." for it in done.stderr.splitlines()]
    assert (done.returncode, "lembar.cli.arguments." in imported) == (0, True)
    assert [it for it in imported if it.startswith(tuple(f"{n}." for n in unwanted.split()))] == []


def test_the_version_is_told(shell):
    assert shell("--version").stdout == f"lembar {lembar.__version__}\n"
