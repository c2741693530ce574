"""A page's content as a form XObject, to be drawn on another page."""

from lembar.pdf.document.document import Document, Page
from lembar.pdf.document.geometry import PageView
from lembar.pdf.document.nesting import BALANCED, enclosure_for
from lembar.pdf.syntax.objects import Name, Reference, Stream, as_list, as_stream, put, shallow_copy
from lembar.pdf.syntax.streams import new_stream, page_content

_KEYS_CARRIED_OVER = ("/Resources", "/Group", "/Metadata", "/AF")


def page_as_form(document: Document, page: Page) -> Reference:
    """It has the page's user space and visible area, but not its annotations."""
    content = page_content(page)
    enclosure = enclosure_for(content)
    streams = [
        stream for stream in map(as_stream, as_list(page.get("/Contents"))) if stream is not None
    ]
    form: Stream
    if enclosure and enclosure != BALANCED:
        form = new_stream(enclosure.before + content + enclosure.after)
    elif len(streams) == 1:
        form = shallow_copy(streams[0])
    else:
        form = new_stream(content)
    put(form, {key: page.get(key) for key in _KEYS_CARRIED_OVER})
    put(form, {"/Type": Name.XObject, "/Subtype": Name.Form, "/BBox": PageView(page).visible})
    return document.add(form)
