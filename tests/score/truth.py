"""What Poppler says that a file holds: its words, and the blocks that its author tagged."""

import re
import subprocess
import unicodedata
from typing import NamedTuple

import pikepdf

HEADINGS = {"H", "H1", "H2", "H3", "H4", "H5", "H6", "Title"}
BLOCKS = HEADINGS | {"P", "LI", "TH", "TD", "TOCI", "Caption", "Note"}
_TREE_LINE = re.compile(r'(?P<indent> *)(?:"(?P<text>.*)"|(?P<role>\w+).*)')


class Passage(NamedTuple):
    text: str
    is_heading: bool = False
    page: int | None = None

    @property
    def key(self):
        return "".join(words_in(self.text))


def words_in(text):
    """Case, ligatures, spaces and punctuation are no part of what is measured."""
    return re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", text).lower())


def text_by_page(path):
    return _printed_by("pdftotext", path, "-").split("\f")[:-1]


def tagged_passages(path):
    """A block inside another is part of that, unless it is a list's item."""
    passages, open_indent = [], None
    for line in map(_TREE_LINE.fullmatch, _printed_by("pdfinfo", "-struct-text", path).split("\n")):
        if not line:
            continue
        indent, role = len(line["indent"]), line["role"]
        is_inside = open_indent is not None and indent > open_indent
        if role == "LI" or (role in BLOCKS and not is_inside):
            passages.append(Passage("", role in HEADINGS))
            open_indent = indent
        elif not is_inside:
            passages.append(Passage(line["text"] or ""))
            open_indent = None
        elif line["text"]:
            passages[-1] = passages[-1]._replace(text=passages[-1].text + line["text"])
    return [it for it in passages if it.key]


def save_without_tags(source, target):
    """Its bookmarks go too, as they name the headings."""
    with pikepdf.open(source) as pdf:
        for key in {"/StructTreeRoot", "/MarkInfo", "/Outlines"} & pdf.Root.keys():
            del pdf.Root[key]
        pdf.save(target)
    return target


def _printed_by(*command):
    return subprocess.run(command, capture_output=True, check=True).stdout.decode(errors="replace")
