"""What the editor shows: a page's passages and pictures, and the page as edits will leave it."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby

import msgspec

from lembar.pdf.document.document import Document
from lembar.pdf.document.geometry import Box, corners, read_rectangle
from lembar.pdf.fonts.substitutes import substitute_family
from lembar.pdf.graphics.text import Typesetter
from lembar.pdf.operations.annotating.patches import PreviewPatch, patch_of
from lembar.pdf.operations.editing.annotations import moved_annotations
from lembar.pdf.operations.editing.block_edit import extent_in
from lembar.pdf.operations.editing.editor import Editor
from lembar.pdf.operations.editing.edits import Edit, changes_for, embed_pictures, revisions_for
from lembar.pdf.operations.editing.measure import Measure
from lembar.pdf.operations.editing.pages import EditablePage
from lembar.pdf.operations.editing.pieces import TextCluster
from lembar.pdf.operations.editing.text_blocks import TextBlock
from lembar.pdf.reading.blocks import Alignment
from lembar.pdf.reading.extent import Extent, around
from lembar.pdf.reading.letters import Letter

_BULGE = 8
"""In points: how far a viewer's own highlight may stand out from its rectangle."""
_GLYPH_OVERHANG = 0.6
"""In ems: how far accents and italics may reach beyond their line."""
_MOST_SKEW = 1
"""In degrees, for text that counts as horizontal."""


class LetterStyle(msgspec.Struct, frozen=True):
    families: tuple[str, ...]
    size: float
    colour: tuple[float, float, float]
    is_bold: bool
    is_italic: bool


class ShownPassage(msgspec.Struct):
    box: Box
    """The room that its lines have."""
    ink: Box
    spans: list[tuple[str, LetterStyle]]
    alignment: Alignment
    leading: float
    indent: float
    is_level: bool
    overflows: bool = False
    is_substituted: bool = False


class PageParts(msgspec.Struct):
    passages: list[ShownPassage]
    pictures: list[Box]
    is_scan: bool


class EditedPage(msgspec.Struct):
    passages: dict[str, ShownPassage]
    """Those that were edited, by their index."""
    patch: PreviewPatch


def parts_of(page: EditablePage) -> PageParts:
    passages = [_shown(it, it.pieces, page.measure(it), it.lines) for it in page.passages]
    pictures = [page.view.viewport_box(it.shown) for it in page.pictures]
    return PageParts(passages, pictures, page.text_page.is_scan and not passages)


async def edited_page(
    page: EditablePage, edits: Sequence[Edit], pictures: Mapping[str, bytes], scale: float
) -> EditedPage:
    """Made by the code that will save it. `scale` is in pixels to a point."""
    scratch = Document.blank()
    revisions = revisions_for(page, edits)
    changes = changes_for(page, edits, await embed_pictures(scratch, edits, pictures))
    with Typesetter(scratch) as typesetter:
        copy = Editor(scratch, typesetter).edit(page, list(revisions.values()), changes)
    passages, areas = {}, [it.box for it in changes if it.box]
    areas += [page.view.viewport_box(it.picture.shown) for it in changes]
    for index, revision in revisions.items():
        old, lines = revision.passage, [it.extent for it in revision.lines]
        passages[str(index)] = shown = _shown(
            old, revision.pieces, revision.measure, lines or old.lines
        )
        shown.overflows, shown.is_substituted = revision.overflows, bool(revision.substituted)
        areas.append(
            _in_viewport(old, around([*lines, *old.lines])).inset(-old.size * _GLYPH_OVERHANG)
        )
    followers = moved_annotations(page.text_page.page, list(revisions.values()))
    for rectangle in filter(None, (read_rectangle(it.get("/Rect")) for it, _areas in followers)):
        areas.append(page.view.viewport_box(rectangle).inset(-_BULGE))
    return EditedPage(passages, patch_of(copy, page.pages.document, scratch, areas, scale))


def _shown(
    passage: TextBlock, pieces: Sequence[TextCluster], measure: Measure, lines: Iterable[Extent]
) -> ShownPassage:
    ink = around(lines)
    letter = next(it.letter for it in (*pieces, *passage.pieces) if it.letter)
    styles = []
    for piece in pieces:
        letter = piece.letter or letter
        styles.append(_style_of(letter))
    # What is typed after a space takes its style, so between two styles it has the commoner.
    counts = Counter(styles)
    for at, piece in enumerate(pieces[:-1]):
        if piece.is_blank:
            styles[at] = max(styles[at : at + 2], key=counts.__getitem__)
    spans = [
        ("".join(piece.text for piece, _style in span), style)
        for style, span in groupby(zip(pieces, styles, strict=True), lambda pair: pair[1])
    ]
    signed_degrees = (passage.frame.degrees + 180) % 360 - 180
    return ShownPassage(
        _in_viewport(passage, extent_in(measure, [ink])),
        _in_viewport(passage, ink),
        spans or [("", _style_of(letter))],
        measure.alignment,
        measure.leading,
        measure.edges_of(0)[0] - measure.edges_of(1)[0],
        is_level=abs(signed_degrees) < _MOST_SKEW,
    )


def _style_of(letter: Letter) -> LetterStyle:
    face = letter.text_run.typeface
    families = face.family, substitute_family(face), face.generic_family
    return LetterStyle(
        families, round(letter.size, 1), letter.text_run.colour, face.is_bold, face.is_italic
    )


def _in_viewport(passage: TextBlock, extent: Extent) -> Box:
    return Box.around(passage.frame.to_viewport.point(*it) for it in corners(extent.edges))
