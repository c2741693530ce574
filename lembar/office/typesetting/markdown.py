"""CommonMark, with tables, footnotes, struck text and task lists. HTML in it stays text."""

import base64
import binascii
import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from markdown_it.tree import SyntaxTreeNode

from lembar.base.messages import Message, _
from lembar.office.links import has_safe_scheme
from lembar.office.to_pdf import omissions
from lembar.office.typesetting.blocks import (
    BlockQuote,
    ImageBlock,
    InlineText,
    ListBlock,
    ParagraphBlock,
    PreformattedBlock,
    SourceBlock,
    TableBlock,
    ThematicBreak,
    note_address,
)
from lembar.office.typesetting.markdown_syntax import syntax_tree
from lembar.pdf.graphics.text import Align

_FRONT_MATTER = re.compile(
    r"---\n((?:#[^\n]*\n)*\w[\w-]*:.*?)\n(?:---|\.\.\.) *(?:\n|\Z)", re.DOTALL
)
_BREAKS = {"softbreak": " ", "hardbreak": "\n"}
_HTML_BREAK = re.compile(r"<br\s*/?>", re.IGNORECASE)
_HTML_COMMENT = re.compile(r"<!--.*?(-->|\Z)", re.DOTALL)
_BARE_ADDRESS = re.compile(r"(https?://[^\s<>]*[^\s<>.,;:!?)\]'\"])")
_TASK_BOXES = {False: "☐", True: "☑"}
_BULLETS = "•–"
_ALIGNS: dict[object, Align] = {"text-align:center": "center", "text-align:right": "right"}
_COMMENT_ADDRESSES = ("", "#")
"""`[//]: # (words)` and `[comment]: <> (words)` are how Markdown is given comments."""
_LONGEST_ADDRESS = 80
"""Of one that stands in for a picture, and may hold the whole of it."""
_YEAR_DIGITS = 4
_LINKS_TO_NOWHERE = _("Links to other files became plain text.")
_PICTURES_IN_LINES = _("Pictures in headings and tables gave way to their descriptions.")


class MarkdownReader:
    def __init__(self) -> None:
        self.left_out: list[Message] = []
        self._lines: list[str] = []
        self._used_links: set[tuple[str, object]] = set()
        """The label and the address of each link or picture that has a definition."""
        self._cited: dict[str, str] = {}
        """The mark of each footnote by its label, in the order of their first use."""

    def read(self, text: str) -> list[SourceBlock]:
        front = _FRONT_MATTER.match(text)
        body = text[front.end() :] if front else text
        tree, self._lines = syntax_tree(body), body.split("\n")
        self._used_links = {
            (it.meta["label"], it.attrs.get("href", it.attrs.get("src")))
            for it in tree.walk(include_self=False)
            if it.type in ("link", "image") and "label" in it.meta
        }
        return [*_code(front[1] if front else ""), *self._blocks(tree, 0), *self._endnotes(tree)]

    def _endnotes(self, tree: SyntaxTreeNode) -> list[SourceBlock]:
        """One that nothing cites comes last, under its label. One given twice has both texts."""
        unset: dict[str, list[SyntaxTreeNode]] = {}
        for node in tree.walk():
            if node.type == "footnote_reference":
                unset.setdefault(node.meta["label"], []).append(node)
        notes = []
        while unset:
            # A note may cite further notes.
            for label in [it for it in self._cited if it in unset] or [next(iter(unset))]:
                blocks = [it for node in unset.pop(label) for it in self._blocks(node, 0)]
                notes.append((label, blocks))
        items = [
            (self._cited[label], blocks)
            if label in self._cited
            else (_BULLETS[0], _starting_with(f"[^{label}]: ", blocks))
            for label, blocks in notes
        ]
        return [ThematicBreak(), ListBlock(items, is_tight=True, are_notes=True)] if items else []

    def _blocks(self, parent: SyntaxTreeNode, depth: int) -> list[SourceBlock]:
        return [block for node in parent.children for block in self._block(node, depth)]

    def _block(self, node: SyntaxTreeNode, depth: int) -> Iterable[SourceBlock]:
        match node.type:
            case "heading":
                return [ParagraphBlock(self._text_of(node), int(node.tag[1]))]
            case "paragraph":
                return self._paragraphs(node)
            case "blockquote":
                return [BlockQuote(self._blocks(node, depth))]
            case "bullet_list" | "ordered_list":
                return [self._list(node, depth)]
            case "table":
                return [self._grid(node)]
            case "hr":
                return [ThematicBreak()]
            case "definition":
                return self._definition(node)
            case "footnote_reference":
                return []
            case "html_block":
                return _code(_without_comments(node.content))
        says_more_than_its_language = len(node.info.split()) > 1
        caption = f"{node.info.strip()}\n" if says_more_than_its_language else ""
        return _code(caption + node.content)

    def _grid(self, node: SyntaxTreeNode) -> TableBlock:
        rows = [row.children for part in node.children for row in part.children]
        widest = max(rows, key=len)
        aligns = [_ALIGNS.get(cell.attrs.get("style"), "start") for cell in widest]
        cells = [[self._text_of(cell) for cell in row] for row in rows]
        return TableBlock([row + [[]] * (len(widest) - len(row)) for row in cells], aligns)

    def _definition(self, node: SyntaxTreeNode) -> list[SourceBlock]:
        """`[Total]: 500` defines a link too, so it is printed unless a link or picture shows it."""
        label, address, title = (node.meta[it] for it in ("label", "url", "title"))
        is_picture = address.startswith("data:")
        is_shown = (node.meta["id"], address) in self._used_links and (
            is_picture or _leads_somewhere(address)
        )
        if is_shown or address in _COMMENT_ADDRESSES:
            return []
        first, last = node.map or (0, 0)
        # As typed, which the parser does not keep: it escapes the address and strips the quotes.
        lines = " ".join(it.lstrip("> \t") for it in self._lines[first:last])
        typed = f"{address[:_LONGEST_ADDRESS]} {title}" if is_picture else lines.partition("]:")[2]
        return [
            ParagraphBlock(list(_with_bare_links(f"[{label}]: {typed.strip()}", InlineText(""))))
        ]

    def _paragraphs(self, node: SyntaxTreeNode) -> Iterator[SourceBlock]:
        """A picture stands between the paragraphs of the text around it."""
        pieces = self._inline(node, InlineText(""))
        for is_text, same in groupby(pieces, lambda piece: isinstance(piece, InlineText)):
            group = list(same)
            yield from (piece for piece in group if isinstance(piece, ImageBlock))
            if is_text:
                yield ParagraphBlock([piece for piece in group if isinstance(piece, InlineText)])

    def _list(self, node: SyntaxTreeNode, depth: int) -> ListBlock:
        items = []
        for item, number in zip(node.children, _numbers_of(node), strict=True):
            blocks = self._blocks(item, depth + 1)
            box = _TASK_BOXES[item.meta["checked"]] if "checked" in item.meta else ""
            if box and number:
                blocks = _starting_with(f"{box} ", blocks)
            items.append((number or box or _BULLETS[depth % 2], blocks))
        paragraphs = (
            it for item in node.children for it in item.children if it.type == "paragraph"
        )
        return ListBlock(items, is_tight=all(it.hidden for it in paragraphs))

    def _text_of(self, node: SyntaxTreeNode) -> list[InlineText]:
        pieces = list(self._inline(node, InlineText("")))
        self.left_out += [_PICTURES_IN_LINES for it in pieces if isinstance(it, ImageBlock)]
        return [
            it if isinstance(it, InlineText) else InlineText(f"[{it.description}]") for it in pieces
        ]

    def _inline(
        self, node: SyntaxTreeNode, inherited: InlineText
    ) -> Iterator[InlineText | ImageBlock]:
        if node.type == "image":
            yield self._picture(node, inherited)
        elif node.type == "footnote_ref":
            mark = self._cited.setdefault(node.meta["label"], f"[{len(self._cited) + 1}]")
            yield InlineText(mark, link=note_address(mark), is_note_mark=True)
        elif node.type == "link":
            yield from self._link(node, inherited)
        elif node.children:
            for child in node.children:
                yield from self._inline(child, _format_inside(node, inherited))
        elif node.type == "text" and not inherited.link:
            yield from _with_bare_links(node.content, inherited)
        elif node.type == "html_inline":
            yield inherited._replace(text=_HTML_BREAK.sub("\n", _without_comments(node.content)))
        elif node.token:
            text = _BREAKS.get(node.type, node.content)
            yield inherited._replace(text=text, is_code=node.type == "code_inline")

    def _link(
        self, node: SyntaxTreeNode, inherited: InlineText
    ) -> Iterator[InlineText | ImageBlock]:
        address = str(node.attrs["href"])
        if _leads_somewhere(address):
            inherited = inherited._replace(link=address)
        elif "label" in node.meta:
            # In "see [1]", with "[1]: Smith" below, the brackets are part of the text.
            pieces = (it for child in node.children for it in self._inline(child, inherited))
            yield from (inherited._replace(text="["), *pieces, inherited._replace(text="]"))
            return
        elif address:
            self.left_out.append(_LINKS_TO_NOWHERE)
        if not node.children:
            yield inherited._replace(text=address)
        for child in node.children:
            yield from self._inline(child, inherited)

    def _picture(self, node: SyntaxTreeNode, inherited: InlineText) -> InlineText | ImageBlock:
        address = str(node.attrs["src"])
        try:
            if address.startswith("data:"):
                return ImageBlock(base64.b64decode(address.partition(",")[2]), node.content)
        except binascii.Error:
            pass
        self.left_out.append(omissions.LINKED)
        return inherited._replace(
            text=f"[{node.content or address[:_LONGEST_ADDRESS]}]", is_italic=True
        )


def _format_inside(node: SyntaxTreeNode, inherited: InlineText) -> InlineText:
    return inherited._replace(
        is_bold=inherited.is_bold or node.type == "strong",
        is_italic=inherited.is_italic or node.type == "em",
        is_struck=inherited.is_struck or node.type == "s",
    )


def _without_comments(html: str) -> str:
    return _HTML_COMMENT.sub(lambda it: "" if it[1] else it[0], html)


def _leads_somewhere(address: str) -> bool:
    return address.startswith("#") or has_safe_scheme(address)


def _with_bare_links(text: str, inherited: InlineText) -> Iterator[InlineText]:
    for index, piece in enumerate(_BARE_ADDRESS.split(text)):
        yield inherited._replace(text=piece, link=piece if index % 2 else None)


def _code(text: str) -> list[SourceBlock]:
    return (
        [PreformattedBlock(text.rstrip("\n"), is_monospaced=True, is_code=True)]
        if text.strip()
        else []
    )


def _numbers_of(items: SyntaxTreeNode) -> list[str]:
    """As typed, for clause 7 must stay clause 7. Only "1. 1. 1." asks to be counted."""
    typed = [item.info for item in items.children]
    if items.type == "bullet_list":
        return typed
    if len(set(typed)) == 1 and len(typed[0]) < _YEAR_DIGITS:
        typed[1:] = [str(int(typed[0]) + step) for step in range(1, len(typed))]
    return [number + items.markup for number in typed]


def _starting_with(text: str, blocks: list[SourceBlock]) -> list[SourceBlock]:
    if blocks and isinstance(first := blocks[0], ParagraphBlock) and not first.level:
        return [ParagraphBlock([InlineText(text), *first.spans]), *blocks[1:]]
    return [ParagraphBlock([InlineText(text)]), *blocks]
