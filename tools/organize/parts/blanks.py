"""New pages that match their neighbours."""

from tools.core.document import Document, Page
from tools.core.geometry import PageView


def page_size(page: Page) -> tuple[float, float]:
    view = PageView(page)
    return view.width, view.height


def blank_like(page: Page) -> Page:
    return Document.of(page).new_page(*page_size(page))
