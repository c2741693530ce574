import sys

from lembar.base.errors import Refusal
from lembar.base.files import InputFile
from lembar.base.messages import _
from lembar.framework.declaration import tool
from lembar.framework.job import Output
from lembar.framework.options import ToolOptions


@tool(
    title=_("Read PDF"),
    summary=_("Open a file to read, search, copy from or print."),
    action=_("Open"),
    how_to=(
        _("Add a PDF or a picture. It opens at once."),
        _("Scroll, zoom, search, and select text to copy it."),
        _("Print it, or go on to any other tool with the same file."),
    ),
    keywords=_("view, viewer, reader, open, show, look, search, find, print, copy text"),
    icon="book-open",
    suffix=_("read"),
    rank=0,
    accepts=("pdf", "image"),
    exports=True,
    panel="reader",
)
def view_pdf(_files: list[InputFile], _options: ToolOptions) -> list[Output]:
    """Show the files on the page, for the person to read, search or print. It makes no file, and
    tells you nothing of what is in them."""
    if sys.platform != "emscripten":
        raise Refusal("needs_browser", _("This shows a file on the site. Open it in a browser."))
    return []
