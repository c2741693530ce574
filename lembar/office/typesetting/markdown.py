"""CommonMark, with tables, struck text and task lists. HTML in it stays text."""

import base64
import binascii
import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from lembar.office.typesetting.blocks import (
    Block,
    Grid,
    ItemList,
    Lines,
    Paragraph,
    Picture,
    Quote,
    Rule,
    Span,
)
from lembar.pdf.graphics.text import Align

_FRONT_MATTER = re.compile(r"\A---\n(\w[\w-]*:.*?\n)---\n", re.DOTALL)
_BREAKS = {"softbreak": " ", "hardbreak": "\n"}
_HTML_BREAK = re.compile(r"<br\s*/?>", re.IGNORECASE)
_HTML_COMMENT = re.compile(r"<!--.*?(-->|\Z)", re.DOTALL)
_BARE_ADDRESS = re.compile(r"(https?://[^\s<>]*[^\s<>.,;:!?)\]'\"])")
_TASKS = {"[ ] ": "☐", "[x] ": "☑", "[X] ": "☑"}
_BULLETS = "•–"
_ALIGNS: dict[object, Align] = {"text-align:center": "center", "text-align:right": "right"}
_DEEPEST = 100


class MarkdownReader:
    def __init__(self) -> None:
        self.has_linked_pictures = False

    def read(self, text: str) -> list[Block]:
        parser = MarkdownIt("commonmark", {"maxNesting": _DEEPEST})
        fenced = _FRONT_MATTER.sub(r"```\n\1```\n", text)
        tokens = parser.enable(["table", "strikethrough"]).parse(fenced)
        return self._blocks(SyntaxTreeNode(tokens), 0)

    def _blocks(self, parent: SyntaxTreeNode, depth: int) -> list[Block]:
        return [block for node in parent.children for block in self._block(node, depth)]

    def _block(self, node: SyntaxTreeNode, depth: int) -> Iterable[Block]:
        match node.type:
            case "heading":
                return [Paragraph(self._text_of(node), int(node.tag[1]))]
            case "paragraph":
                return self._paragraphs(node)
            case "blockquote":
                return [Quote(self._blocks(node, depth))]
            case "bullet_list" | "ordered_list":
                return [self._list(node, depth)]
            case "table":
                rows = [row.children for part in node.children for row in part.children]
                aligns = [_ALIGNS.get(cell.attrs.get("style"), "start") for cell in rows[0]]
                return [Grid([[self._text_of(cell) for cell in row] for row in rows], aligns)]
            case "hr":
                return [Rule()]
        code = _without_comments(node.content) if node.type == "html_block" else node.content
        return [Lines(code.rstrip("\n"), is_monospaced=True, is_code=True)] if code.strip() else []

    def _paragraphs(self, node: SyntaxTreeNode) -> Iterator[Block]:
        """A picture stands between the paragraphs of the text around it."""
        pieces = self._inline(node, Span(""))
        for is_text, same in groupby(pieces, lambda piece: isinstance(piece, Span)):
            group = list(same)
            yield from (piece for piece in group if isinstance(piece, Picture))
            if is_text:
                yield Paragraph([piece for piece in group if isinstance(piece, Span)])

    def _list(self, node: SyntaxTreeNode, depth: int) -> ItemList:
        items = []
        for number, item in enumerate(node.children, int(node.attrs.get("start", 1))):
            blocks = self._blocks(item, depth + 1)
            label = f"{number}." if node.type == "ordered_list" else _BULLETS[depth % 2]
            items.append((_take_task(blocks) or label, blocks))
        paragraphs = (
            it for item in node.children for it in item.children if it.type == "paragraph"
        )
        return ItemList(items, is_tight=all(it.hidden for it in paragraphs))

    def _text_of(self, node: SyntaxTreeNode) -> list[Span]:
        pieces = list(self._inline(node, Span("")))
        self.has_linked_pictures |= any(isinstance(it, Picture) for it in pieces)
        return [it if isinstance(it, Span) else Span(it.description) for it in pieces]

    def _inline(self, node: SyntaxTreeNode, look: Span) -> Iterator[Span | Picture]:
        if node.type == "image":
            yield self._picture(node, look)
        elif node.children:
            for child in node.children:
                yield from self._inline(child, _look_inside(node, look))
        elif node.type == "text" and not look.link:
            for index, piece in enumerate(_BARE_ADDRESS.split(node.content)):
                yield look._replace(text=piece, link=piece if index % 2 else None)
        elif node.type == "html_inline":
            yield look._replace(text=_HTML_BREAK.sub("\n", _without_comments(node.content)))
        elif node.token:
            text = _BREAKS.get(node.type, node.content)
            yield look._replace(text=text, is_code=node.type == "code_inline")

    def _picture(self, node: SyntaxTreeNode, look: Span) -> Span | Picture:
        address = str(node.attrs["src"])
        try:
            if address.startswith("data:"):
                return Picture(base64.b64decode(address.partition(",")[2]), node.content)
        except binascii.Error:
            pass
        self.has_linked_pictures = True
        return look._replace(text=f"[{node.content or address[:80]}]", is_italic=True)


def _look_inside(node: SyntaxTreeNode, look: Span) -> Span:
    return look._replace(
        is_bold=look.is_bold or node.type == "strong",
        is_italic=look.is_italic or node.type == "em",
        is_struck=look.is_struck or node.type == "s",
        link=str(node.attrs["href"]) if node.type == "link" else look.link,
    )


def _without_comments(html: str) -> str:
    return _HTML_COMMENT.sub(lambda it: "" if it[1] else it[0], html)


def _take_task(blocks: list[Block]) -> str | None:
    """The box that an item starts with, which leaves its text."""
    if not (blocks and isinstance(blocks[0], Paragraph)):
        return None
    first = blocks[0].spans[0]
    if box := _TASKS.get(first.text[:4]):
        blocks[0].spans[0] = first._replace(text=first.text[4:])
    return box
