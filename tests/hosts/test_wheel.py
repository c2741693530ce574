"""The wheel is whole: it works with no Node, no index, no registry and no home."""

import json
import os
import shutil
import subprocess
import sys
import tarfile
import zipfile
from email import message_from_bytes
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from reportlab.pdfgen.canvas import Canvas

from lembar.hosts.catalogue import all_tools
from lembar.hosts.native.packages import PROJECT
from tests.support import documents
from tests.support.certificates import holder
from tests.support.every_tool import MAKERS, MORE_OPTIONS, PASSWORD
from tests.support.marked_documents import marked, marked_photo
from tests.support.packaging import built, npm_registry
from tests.support.readers import page_texts

WORDS = "Żółć Ωμέγα Щука"
OLDEST_PYTHON = "python3.11"
BOX = {"page": 0, "box": {"left": 0.05, "top": 0.4, "width": 0.9, "height": 0.2}}
WRITING = {
    "add_header_footer": {"top_left": WORDS},
    "add_page_numbers": {"format": WORDS + " {n}"},
    "add_text": {"text": WORDS},
    "add_watermark": {"text": WORDS},
    "add_contents_page": {"title": WORDS},
    "annotate_pdf": {"marks": [{"kind": "text", "text": WORDS, **BOX}]},
    "edit_text": {"edits": [{"kind": "text", "page": 0, "index": 0, "text": WORDS}]},
    "fill_form": {"values": {"name1": WORDS}},
    "replace_text": {"replacements": [{"find": "closed", "replace": WORDS}]},
    "sign_pdf": {"marks": [{"kind": "label", "text": WORDS, **BOX}]},
    "text_to_pdf": {},
}
OTHER_OPTIONS = {
    "add_attachments": {"attachments": ["a.pdf"]},
    "certify_pdf": {"certificate": "key.p12", "certificate_password": PASSWORD, "reason": WORDS},
    "edit_bookmarks": {"outline": f"{WORDS} 1"},
    "encrypt_pdf": {"password": "Żółć"},
    "make_form": {"fields": [{"kind": "choice", "name": WORDS, "choices": [WORDS, "b"], **BOX}]},
    "overlay_pdf": {"overlay": "a.pdf"},
    "straighten_pages": {"upright": False},
    "unlock_pdf": {"password": "secret"},
}
OTHER_FILES = {
    "fill_form": "form.pdf",
    "pdf_to_pdfa": "standard.pdf",
    "text_to_pdf": "notes.md",
    "unlock_pdf": "locked.pdf",
}
RUN_JOBS = """
import json, sys, lembar
for name, files, options in json.load(sys.stdin):
    try:
        for file in lembar.run(name, files, **options).files:
            file.save(f"{name}/")
    except lembar.LembarError as error:
        print(name, error.code, error)
"""


def names_in(wheel):
    with zipfile.ZipFile(wheel) as archive:
        return archive.namelist()


@pytest.fixture(scope="module")
def registry():
    with npm_registry() as server:
        yield server


@pytest.fixture(scope="module")
def bare(wheel, registry, tmp_path_factory):
    """The variables of a machine that has only the wheel, its dependencies and the system."""
    folder = tmp_path_factory.mktemp("bare")
    python = shutil.which(OLDEST_PYTHON, path=os.defpath) or sys.executable
    uv = [sys.executable, "-m", "uv", "--quiet"]
    install = [*uv, "pip", "install", "--python", folder]
    subprocess.run([*uv, "venv", "--python", python, folder], check=True)
    subprocess.run([*install, "-r", PROJECT / "requirements/build.txt"], check=True)
    subprocess.run([*install, "--no-index", wheel], check=True)
    for program in Path("/usr/bin").iterdir():  # LibreOffice starts from a shell script.
        if not program.name.startswith(("node", "npm", "npx", "python", "pip", "lembar")):
            (folder / "bin" / program.name).symlink_to(program)
    return {"PATH": str(folder / "bin"), "HOME": os.devnull, "npm_config_registry": registry.url}


def run_jobs(jobs, folder, variables):
    """What was refused, by tool."""
    settings = {"cwd": folder, "env": variables, "input": json.dumps(jobs), "encoding": "utf-8"}
    said = subprocess.check_output(["python", "-X", "utf8", "-c", RUN_JOBS], **settings)
    return dict(line.split(" ", 1) for line in said.splitlines())


def job_for(tool, folder):
    file = OTHER_FILES.get(tool.name) or ("a.pdf" if "pdf" in tool.accepts else "a.jpg")
    if tool.name in MAKERS.keys() - OTHER_FILES.keys():
        make, extension = MAKERS[tool.name]
        file = make(folder / f"{tool.name}.{extension}").name
    options = (MORE_OPTIONS | OTHER_OPTIONS | WRITING).get(tool.name, {})
    return tool.name, [file] * tool.min_files, options


@pytest.mark.slow
def test_every_tool_works_in_latin_greek_and_cyrillic(bare, registry, tmp_path):
    marked(tmp_path / "a.pdf"), marked_photo(tmp_path / "a.jpg")
    documents.form(tmp_path / "form.pdf")
    documents.encrypted(documents.numbered(tmp_path / "locked.pdf"), revision=3)
    holder(WORDS).p12(tmp_path / "key.p12", PASSWORD)
    (tmp_path / "notes.md").write_text(f"# A\n\n{WORDS} → ✓ ∑ *b* `c`\n\n- d\n  - e\n", "utf-8")
    canvas = Canvas(str(tmp_path / "standard.pdf"))
    canvas.setFillColorCMYK(0, 1, 1, 0)
    for row, font in enumerate(canvas.getAvailableFonts()):
        canvas.setFont(font, 12)
        canvas.drawString(50, 50 + 20 * row, "abc αβγ ✓")
    canvas.save()

    registry.requests.clear()
    refused = run_jobs([job_for(it, tmp_path) for it in all_tools().values()], tmp_path, bare)
    assert "tesserocr" in refused.pop("ocr_pdf")
    assert refused.pop("view_pdf").startswith("needs_browser")
    assert (refused, registry.requests) == ({}, [])
    for name in WRITING:
        text = "".join("".join(page_texts(next((tmp_path / name).iterdir()))).split())
        assert set(WORDS.replace(" ", "")) <= set(text), name

    jobs = [
        ("add_text", ["a.pdf"], {"text": "漢字"}),
        ("add_watermark", ["a.pdf"], {"text": "\N{ETHIOPIC SYLLABLE HA}"}),
    ]
    refused = run_jobs(jobs, tmp_path, bare | {"XDG_CACHE_HOME": str(tmp_path)})
    assert "lembar fetch noto-sans-sc" in refused["add_text"]
    assert (refused["add_watermark"].split()[0], len(registry.requests)) == ("missing_glyphs", 1)


def test_it_is_one_package_of_python_with_its_licences_and_pins_nothing(wheel):
    names = names_in(wheel)
    assert {it.partition("/")[0] for it in names if ".dist-info/" not in it} == {"lembar"}
    assert not [it for it in names if it.endswith((".c", ".h", ".so"))]
    families = {Path(it).parents[1] for it in names if it.endswith(".ttf")}
    assert families == {Path(it).parent for it in names if it.endswith("/LICENSE_FONT")}
    assert wheel.stat().st_size < 14e6
    with zipfile.ZipFile(wheel) as archive:
        about = message_from_bytes(archive.read(next(it for it in names if "/METADATA" in it)))
    assert about["Requires-Python"] == f">={OLDEST_PYTHON.removeprefix('python')}"
    for requirement in map(Requirement, about.get_all("Requires-Dist")):
        assert {it.operator for it in requirement.specifier} - {"<"} == {">="}, requirement


@pytest.mark.slow
def test_an_sdist_is_whole_and_bare_sources_still_build(wheel, registry, tmp_path):
    with tarfile.open(built("sdist", tmp_path / "sdist")) as archive:
        archive.extraction_filter = getattr(tarfile, "data_filter", None)
        archive.extractall(tmp_path)
    (project,) = tmp_path.glob("lembar-*")
    offline = {"npm_config_registry": registry.url, "npm_config_userconfig": os.devnull}
    whole = built("wheel", tmp_path / "whole", project, **offline)
    assert sorted(names_in(whole)) == sorted(names_in(wheel))
    shutil.rmtree(project / "bundled")
    lacking = names_in(built("wheel", tmp_path / "lacking", project, **offline))
    assert set(lacking) == {it for it in names_in(wheel) if "/bundled/" not in it}
