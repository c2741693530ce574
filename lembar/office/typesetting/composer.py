"""Sets each kind of block in the flow, and tags it."""

import re
from collections.abc import Sequence
from itertools import count
from urllib.parse import quote

from lembar.base.errors import DamagedFile
from lembar.office.page_writer import OutlineHeading
from lembar.office.typesetting import blocks
from lembar.office.typesetting.blocks import InlineText, SourceBlock
from lembar.office.typesetting.flow import (
    CODE_SCALE,
    MONOSPACED,
    RULE_COLOUR,
    SHADE,
    FlowColumn,
    LaidOutText,
    PageFlow,
    height_of,
)
from lembar.office.typesetting.struct_tree import StructElement
from lembar.office.typesetting.tables import draw_table
from lembar.pdf.document.geometry import Box
from lembar.pdf.graphics.images import embed_image
from lembar.pdf.graphics.text import CharacterStyle
from lembar.pdf.graphics.text.bidi import is_right_to_left
from lembar.pdf.syntax.objects import text

_HEADING_SCALES = (1, 1.9, 1.5, 1.25, 1.1, 1, 1)
_BLOCK_GAP, _ITEM_GAP, _INDENT, _CODE_PADDING = 0.7, 0.15, 1.2, 0.5
"""In ems."""
_KEPT_AFTER_HEADING, _WIDEST_LABEL = 5, 20
"""In ems."""
_SHADE_OVERLAP = 0.3
"""In points, so that no seam shows between the shaded lines of a block of code."""
_TAB_STOPS = 8
_POINTS_PER_PIXEL = 0.75


class Composer:
    def __init__(self, flow: PageFlow, style: CharacterStyle) -> None:
        self.has_broken_pictures = False
        self._flow, self._style, self._em = flow, style, style.size

    async def compose(
        self,
        contents: Sequence[SourceBlock],
        column: FlowColumn,
        parent: StructElement,
        gap: float = _BLOCK_GAP,
    ) -> None:
        for index, block in enumerate(contents):
            if index:
                self._flow.skip(gap * self._em, column)
            await self._block(block, column, parent)

    async def _block(self, block: SourceBlock, column: FlowColumn, parent: StructElement) -> None:
        flow = self._flow
        match block:
            case blocks.ParagraphBlock():
                self._paragraph(block, column, parent)
            case blocks.PreformattedBlock():
                self._lines(block, column, parent)
            case blocks.BlockQuote():
                inner = column._replace(bars=(*column.bars, column.left)).indented(self._em)
                await self.compose(block.blocks, inner, flow.structure.add(parent, "BlockQuote"))
            case blocks.ListBlock():
                await self._list(block, column, flow.structure.add(parent, "L"))
            case blocks.TableBlock():
                draw_table(flow, block, column, self._style, parent)
            case blocks.ImageBlock():
                await self._picture(block, column, parent)
            case blocks.ThematicBreak():
                flow.ensure_space(self._em)
                flow.shade(Box(column.left, flow.y + self._em / 2, column.width, 1), RULE_COLOUR)
                flow.advance(self._em, column)
            case blocks.PageBreak():
                flow.new_page()

    def _paragraph(
        self, block: blocks.ParagraphBlock, column: FlowColumn, parent: StructElement
    ) -> None:
        flow, level = self._flow, block.level
        style = self._style._replace(size=self._em * _HEADING_SCALES[level], is_bold=level > 0)
        words = flow.set(block.spans, style, column.width)
        if level:
            flow.skip(style.size / 2, column)
            flow.ensure_space(words.height + _KEPT_AFTER_HEADING * self._em)
            self._list_heading("".join(it.text for it in block.spans if not it.is_note_mark), level)
        self._draw(words, column, flow.structure.add(parent, f"H{level}" if level else "P"))

    def _list_heading(self, title: str, level: int) -> None:
        """Links name it as they do on GitHub."""
        flow = self._flow
        flow.writer.headings.append(OutlineHeading(title, level, flow.place))
        slug = "#" + quote(re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-")).lower()
        names = (f"{slug}-{number}" if number else slug for number in count())
        flow.anchors[next(it for it in names if it not in flow.anchors)] = flow.place

    def _draw(
        self, words: LaidOutText, column: FlowColumn, element: StructElement, padding: float = 0
    ) -> None:
        flow = self._flow
        for index, line in enumerate(words.lines):
            # Neither the first line nor the last is left alone on a page.
            is_paired = index in (0, len(words.lines) - 2) and len(words.lines) > 3
            flow.ensure_space(height_of(line) * (2 if is_paired else 1))
            box = Box(column.left, flow.y, column.width, height_of(line))
            if padding:
                flow.shade(Box(box.left, box.top, box.width, box.height + _SHADE_OVERLAP), SHADE)
            inner = Box(box.left + padding, box.top, box.width - 2 * padding, box.height)
            flow.draw_line(line, words.spans, inner, "start", element)
            flow.advance(box.height, column)

    def _lines(
        self, block: blocks.PreformattedBlock, column: FlowColumn, parent: StructElement
    ) -> None:
        flow, style = self._flow, self._style
        if block.is_monospaced:
            style = style._replace(family=MONOSPACED, size=self._em * CODE_SCALE)
        padding = min(_CODE_PADDING * self._em, column.width / 8) if block.is_code else 0
        element = None
        for line in block.text.expandtabs(_TAB_STOPS).split("\n"):
            if element is None or (not line.strip() and "/K" in element and not block.is_code):
                element = flow.structure.add(parent, "P")
                element = flow.structure.add(element, "Code") if block.is_code else element
            words = flow.set([InlineText(line)], style, column.width - 2 * padding)
            self._draw(words, column, element, padding)

    async def _list(
        self, block: blocks.ListBlock, column: FlowColumn, parent: StructElement
    ) -> None:
        flow, gap = self._flow, _ITEM_GAP if block.is_tight else _BLOCK_GAP
        labels = [
            flow.set([InlineText(label)], self._style, self._em * _WIDEST_LABEL)
            for label, _ in block.items
        ]
        widest = max(label.lines[0].width for label in labels)
        for index, (label, (mark, contents)) in enumerate(zip(labels, block.items, strict=True)):
            flow.skip(gap * self._em if index else 0, column)
            flow.ensure_space(2 * label.height)
            item, from_right = flow.structure.add(parent, "LI"), _starts_at_right(contents)
            body = column.indented(widest + _INDENT * self._em, from_right=from_right)
            left = body.left + body.width + self._em / 2 if from_right else column.left
            box = Box(left, flow.y, column.width - body.width - self._em / 2, 0)
            owner = flow.structure.add(item, "Lbl")
            flow.draw_line(
                label.lines[0], label.spans, box, "left" if from_right else "right", owner
            )
            owner = flow.structure.add(item, "LBody")
            if block.are_notes:
                flow.anchors[blocks.note_address(mark)] = flow.place
                owner = flow.structure.add_note(owner)
            shown = contents or [blocks.ParagraphBlock([])]
            await self.compose(shown, body, owner, gap)

    async def _picture(
        self, block: blocks.ImageBlock, column: FlowColumn, parent: StructElement
    ) -> None:
        flow = self._flow
        try:
            image, *_others = await embed_image(flow.writer.document, block.file)
        except DamagedFile:
            self.has_broken_pictures = True
            alt_text = InlineText(f"[{block.description}]", is_italic=True)
            self._paragraph(blocks.ParagraphBlock([alt_text]), column, parent)
            return
        scale = min(_POINTS_PER_PIXEL, column.width / image.width, flow.room.height / image.height)
        flow.ensure_space(image.height * scale)
        box = Box(column.left, flow.y, image.width * scale, image.height * scale)
        figure = flow.structure.add(parent, "Figure", {"/Alt": text(block.description)})
        with flow.structure.marked(figure, flow.page, flow.canvas):
            flow.canvas.place(image.reference, image.onto(box))
        flow.advance(box.height, column)


def _starts_at_right(contents: Sequence[SourceBlock]) -> bool:
    spans = contents[0].spans if contents and isinstance(contents[0], blocks.ParagraphBlock) else []
    return is_right_to_left("".join(span.text for span in spans))
