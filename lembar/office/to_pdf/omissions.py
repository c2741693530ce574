"""What an Office file holds that its PDF does not show."""

from collections.abc import Collection, Iterator
from xml.etree import ElementTree

from lembar.base.errors import Notice
from lembar.base.messages import Message, _
from lembar.office.to_pdf.package import PackageReader, is_external, parsed

_NEVER_SHOWN = ("/hyperlink", "/attachedTemplate", "/externalLinkPath", "/xlPathMissing")
_PARTS_NOT_DRAWN = {
    r"/comments/|/comments?\d*\.xml$": _("Comments were left out."),
    r"/media/.*\.(mp[34]|m4[av]|mov|wmv|avi|wav|wma)$": _("Sound and video were left out."),
    r"/embeddings/.*\.(bin|pdf|docx?|pptx?)$": _("Embedded files show only as their pictures."),
    r"/afchunk|/ink/|/activeX/": _("Ink, controls or imported web content were left out."),
}
_MOST_WORDS_NAMED = 12

LINKED = _("Linked pictures and files are never fetched, and were left out.")
UNREADABLE = _("Slides or sheets that are damaged were left out.")
PICTURES = _("Some pictures could not be read, and were left out.")


def omissions(package: PackageReader) -> Iterator[Message]:
    links = (it for name in package.names(r"\.rels$") for it in package.tree(name))
    if any(is_external(it) and not it.get("Type", "").endswith(_NEVER_SHOWN) for it in links):
        yield LINKED
    for pattern, message in _PARTS_NOT_DRAWN.items():
        if any(_holds_anything(package, name) for name in package.names(pattern)):
            yield message


def without_links(relationships: bytes) -> bytes:
    """Leaves nothing for a program to fetch. Hyperlinks are only followed by a reader."""
    tree = parsed(relationships)
    linked = [
        it for it in tree if is_external(it) and not it.get("Type", "").endswith("/hyperlink")
    ]
    if len(tree) and not linked:
        return relationships
    for it in linked:
        tree.remove(it)
    written: bytes = ElementTree.tostring(tree, "utf-8")
    return written


def parts_not_drawn(causes: Collection[Message]) -> list[Notice]:
    message = None
    for cause in causes:
        message = _("{first} {second}", first=message, second=cause) if message else cause
    return [Notice("parts_not_drawn", message)] if message else []


def text_not_drawn(words: list[str]) -> list[Notice]:
    message = _(
        "Some of the text did not fit, or could not be drawn. Check the PDF against the file."
    )
    detail = _("These words are missing: {words}.", words=", ".join(words[:_MOST_WORDS_NAMED]))
    return [Notice("text_not_drawn", message, detail)] if words else []


def fonts_substituted(names: Collection[str]) -> list[Notice]:
    message = _("Some fonts gave way to similar ones, so lines and pages may break elsewhere.")
    detail = _("Replaced: {names}.", names=", ".join(sorted(names)))
    return [Notice("fonts_substituted", message, detail)] if names else []


def _holds_anything(package: PackageReader, name: str) -> bool:
    return not name.endswith(".xml") or len(package.tree(name)) > 0
