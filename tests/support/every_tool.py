"""Files and options on which any tool of the catalogue has work to do."""

from lembar.framework.fields import fields_of
from tests.support.certificates import holder
from tests.support.marked_documents import (
    MARK,
    marked,
    marked_letter,
    marked_notes,
    marked_photo,
    marked_table,
)

PASSWORD = f"typed {MARK}"
REQUIRED_VALUES = {"pages": "1", "text": "Draft", "multiline": "Draft"}
"""By widget, for the options that have no default."""
MORE_OPTIONS = {
    "split_pdf": {"mode": "bookmarks"},
    "organize_pages": {"order": "3-1"},
    "crop_pages": {"mode": "content"},
    "add_watermark": {"text": "Draft"},
    "add_header_footer": {"top_left": "Draft"},
    "edit_metadata": {"subject": "Draft"},
    "redact_pdf": {"terms": ["Account"]},
    "highlight_text": {"terms": ["Account"]},
    "replace_text": {"replacements": [{"find": "closed", "replace": "open"}]},
    "extract_pages": {"containing": "Account"},
    "delete_pages": {"containing": "Account"},
    "add_text": {"near": "closed"},
}
"""Where the defaults do nothing, or keep away from the document's own words."""
MAKERS = {
    "office_to_pdf": (marked_letter, "docx"),
    "text_to_pdf": (marked_notes, "md"),
    "pdf_to_excel": (marked_table, "pdf"),
}


def pick_for(tab, tool, make_pdf=marked, make_photo=marked_photo):
    """Picks what the tool needs, and gives the options of an agent's call."""
    options, folder = dict(MORE_OPTIONS.get(tool.name, {})), tab.folder
    make, extension = MAKERS.get(tool.name) or (
        (make_pdf, "pdf") if "pdf" in tool.accepts else (make_photo, "jpg")
    )
    paths = [make(folder / f"{number}.{extension}") for number in range(tool.min_files)]
    options["files"] = [file["id"] for file in tab.pick(*paths)[-len(paths) :]]
    for field in fields_of(tool.options_type):
        if field.name == "certificate":
            key = holder(MARK).p12(folder / "key.p12", PASSWORD)
            options[field.name] = tab.pick(key)[-1]["id"]
        elif field.required and field.widget in ("file", "files"):
            options[field.name] = tab.pick(make_pdf(folder / "supporting.pdf"))[-1]["id"]
        elif field.required and field.option.access != "person":
            options.setdefault(field.name, REQUIRED_VALUES[field.widget])
    return options


def type_passwords(page):
    for field in page.locator("main form input[type=password]:visible").all():
        field.fill(PASSWORD)
