"""Flattens a signature's appearance into its page, for when the signature has to go."""

from itertools import count

from lembar.base.errors import DamagedFile
from lembar.pdf.document.annotations.entries import appearance_matrix, is_shown, normal_appearance
from lembar.pdf.document.document import Document, Page
from lembar.pdf.document.fields.tree import form_of
from lembar.pdf.document.geometry import Matrix, PageView
from lembar.pdf.document.nesting import enclosure_for
from lembar.pdf.document.struct_tree.annotation_tags import AnnotationTags
from lembar.pdf.syntax.objects import (
    Dictionary,
    Name,
    Stream,
    as_dict,
    as_list,
    put,
    resolve,
    shallow_copy,
)
from lembar.pdf.syntax.streams import page_content


def flatten_appearance(
    document: Document, page: Page, widget: Dictionary, tags: AnnotationTags
) -> None:
    """It leaves the page's list of annotations to its caller."""
    picture = _placed_appearance(document, page, widget)
    if picture is None:
        tags.remove(widget)
        return
    # Other pages may share these resources, and must not carry the picture into a split's parts.
    resources = as_dict(page.get("/Resources"))
    forms = as_dict(resources.get("/XObject"))
    candidates = (f"/Signed{number}" for number in count(1))
    name = next(candidate for candidate in candidates if candidate not in forms)
    put(page, {"/Resources": {**resources, "/XObject": {**forms, name: document.add(picture)}}})
    drawing = f"{name} Do"
    if (mcid := tags.replace(page, widget)) is not None:
        drawing = f"/Span <</MCID {mcid}>> BDC {drawing} EMC"
    elif tags.exist:
        drawing = f"/Artifact BMC {drawing} EMC"
    _draw_last(document, page, f"{drawing}\n".encode())


def _placed_appearance(document: Document, page: Page, widget: Dictionary) -> Stream | None:
    shown = normal_appearance(widget) if is_shown(widget) else None
    if shown is None or not (placing := appearance_matrix(widget, shown, PageView(page))):
        return None
    picture = shallow_copy(shown)
    entries = {
        "/Type": Name.XObject,
        "/Subtype": Name.Form,
        "/Matrix": list(Matrix.read(shown.get("/Matrix")) @ placing),
        "/Resources": shown.get("/Resources", form_of(document).get("/DR")),
        "/OC": widget.get("/OC", shown.get("/OC")),
    }
    put(picture, entries)
    return picture


def _draw_last(document: Document, page: Page, drawing: bytes) -> None:
    """Or first, where the content is so garbled that viewers would never come to it."""
    own = [stream for stream in as_list(page.get("/Contents")) if resolve(stream) is not None]
    try:
        enclosure = enclosure_for(page_content(page))
    except DamagedFile:
        enclosure = None
    if enclosure is None:
        put(page, {"/Contents": [document.add_stream(drawing), *own]})
        return
    before, after = map(document.add_stream, (enclosure.before, enclosure.after + drawing))
    put(page, {"/Contents": [before, *own, after]})
