"""The command line, as a shell runs it."""

import json
import os
import signal
import subprocess
import sys
from functools import partial

import pikepdf
import pytest

from lembar.cli.arguments import parse_arguments
from lembar.hosts.catalogue import all_tools
from lembar.hosts.native.packages import PROJECT
from tests.support.documents import editing, numbered
from tests.support.readers import assert_sound, page_texts, rotations

COMMAND = [sys.executable, "-m", "lembar"]
ENVIRONMENT = {**os.environ, "PYTHONPATH": str(PROJECT)}


@pytest.fixture
def shell(tmp_path):
    numbered(tmp_path / "a.pdf", 3), numbered(tmp_path / "b.pdf", 2, "Back")

    def run(line, **variables):
        settings = {"cwd": tmp_path, "env": ENVIRONMENT | variables, "stdin": subprocess.DEVNULL}
        done = subprocess.run([*COMMAND, *line.split()], capture_output=True, text=True, **settings)
        assert "Traceback" not in done.stderr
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
        ("encrypt-pdf a.pdf", 1, "LEMBAR_PASSWORD"),
        ("delete-pages a.pdf --pages all", 1, "No page would be left"),
    ],
)
def test_the_exit_status_tells_wrong_usage_from_a_refusal(shell, tmp_path, line, status, words):
    done = shell(line)
    assert (done.returncode, words in done.stderr) == (status, True), done.stderr
    assert len(list(tmp_path.iterdir())) == 2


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


def test_an_interruption_leaves_only_whole_files(tmp_path):
    source, out, scratch = numbered(tmp_path / "a.pdf", 40), tmp_path / "out", tmp_path / "tmp"
    scratch.mkdir()
    command = [*COMMAND, "rotate-pages", *[source] * 3000, "-o", f"{out}/", "--jobs", "2"]
    variables = ENVIRONMENT | {"TMPDIR": str(scratch), "PYTHONUNBUFFERED": "1"}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    # Tests that run in the background ignore Ctrl+C, and the command would inherit that.
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    session = {"start_new_session": True, "preexec_fn": heed}
    with subprocess.Popen(command, env=variables, **session, **pipes) as process:
        process.stdout.readline()
        os.killpg(process.pid, signal.SIGINT)
        assert (process.communicate()[1], process.returncode) == (b"", 130)
    for path in out.iterdir():
        assert_sound(path)
    assert list(scratch.iterdir()) == []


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
