"""Checks the words that were drawn against the file's own, as the layout is another's work."""

import io
import re
import unicodedata
from collections.abc import Iterable, Iterator
from xml.etree import ElementTree

from lembar.office.to_pdf.package import PackageReader

_WORD = re.compile(r"[^\W\d_]{4,}")
_NEVER_PRINTED = ("Fallback", "moveFrom", "oMath", "rt", "fld")
"""Or printed in another form: as a picture, or as today's date."""
_MOST_SOUGHT = 2000


def words_not_drawn(package: PackageReader, slides: list[int], drawn: Iterable[str]) -> list[str]:
    if package.format == "pptx":
        parts = [part for at, (_entry, part) in enumerate(package.listed("sldId")) if at in slides]
    else:
        parts = [package.main, *package.names(r"/(foot|end)notes\.xml$")]
    pieces = [_folded(piece) for piece in drawn]
    stated = _WORD.findall(
        _folded(" ".join(it for part in parts for it in _runs(package.read(part))))
    )
    whole = set(_WORD.findall(" ".join(pieces)))
    suspects = [word for word in dict.fromkeys(stated) if word not in whole][:_MOST_SOUGHT]
    # A word may have been drawn in pieces: in small capitals, say, or over two lines.
    letters = re.sub(r"[\W\d_]+", "", "".join(pieces)) if suspects else ""
    return [word for word in suspects if word not in letters]


def _runs(markup: bytes) -> Iterator[str]:
    """The text of each run that is meant to show."""
    depth_unprinted = 0
    try:
        for event, element in ElementTree.iterparse(io.BytesIO(markup), ("start", "end")):
            tag = element.tag.rpartition("}")[2]
            if tag in _NEVER_PRINTED:
                depth_unprinted += 1 if event == "start" else -1
            elif event == "end" and tag == "r":
                if not depth_unprinted and element.find("*/{*}vanish") is None:
                    yield from (it.text or "" for it in element.iterfind("{*}t"))
                element.clear()
    except ElementTree.ParseError:
        return


def _folded(text: str) -> str:
    return unicodedata.normalize("NFC", text).casefold()
