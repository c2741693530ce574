"""Annotations that reach beyond the edge of their page, where no clip of the page's holds them."""

from lembar.pdf.content.paths import Path
from lembar.pdf.document.annotations.entries import (
    appearance_matrix,
    is_shown,
    normal_appearance,
    subtype_of,
)
from lembar.pdf.document.document import Document
from lembar.pdf.document.geometry import Matrix, PageView, contains, grown, read_rectangle
from lembar.pdf.syntax.objects import (
    Dictionary,
    Name,
    Rectangle,
    Stream,
    as_dict,
    as_name,
    build,
    put,
    shallow_copy,
)
from lembar.pdf.syntax.streams import set_stream_data, stream_data

_ONLY_A_BORDER = 1
"""In points: so little of an annotation beyond the edge holds nothing."""
_HAS_NOTHING_TO_CUT = ("/Link", "/Popup", "/Text", "/FileAttachment", "/Sound")
_DISPLAY_ENTRIES = ("/Rect", "/F", "/OC", "/BM", "/P")


def overhangs(annotation: Dictionary, region: Rectangle) -> bool:
    place = read_rectangle(annotation.get("/Rect"))
    if place is None or contains(grown(region, _ONLY_A_BORDER, _ONLY_A_BORDER), place):
        return False
    return is_shown(annotation) and subtype_of(annotation) not in _HAS_NOTHING_TO_CUT


def clip_appearance(
    document: Document, annotation: Dictionary, view: PageView, edited: Stream | None = None
) -> None:
    """To the visible area of its page. `edited` takes the place of the one that it has."""
    form = normal_appearance(annotation)
    placing = None if form is None else appearance_matrix(annotation, form, view)
    if form is None or placing is None:
        return
    to_page, copy = Matrix.read(form.get("/Matrix")) @ placing, edited or shallow_copy(form)
    outline = Path.around(view.visible, to_page.inverse())
    outline.matrix = Matrix()
    set_stream_data(copy, b"%b W n\n%b" % (bytes(outline), stream_data(copy)))
    normal, clipped = as_dict(as_dict(annotation.get("/AP")).get("/N")), document.add(copy)
    states = clipped if normal is form else {**normal, as_name(annotation.get("/AS")): clipped}
    put(annotation, {"/AP": {"/N": states}})


def stamp_like(document: Document, annotation: Dictionary) -> Dictionary:
    """It looks the same, and holds nothing else."""
    stamp = build({"/Type": Name.Annot, "/Subtype": Name.Stamp})
    put(stamp, {key: annotation.get(key) for key in _DISPLAY_ENTRIES})
    put(stamp, {"/AP": {"/N": normal_appearance(annotation)}})
    document.add(stamp)
    return stamp
