"""A subset font lists the letters that were set in it, often in the order of their first use.

So one that has shown nothing but a name would go on spelling it.
"""

from collections.abc import Mapping
from typing import NamedTuple

from lembar.pdf.document.document import Document
from lembar.pdf.document.fields.tree import form_of
from lembar.pdf.fonts.cmap_writing import set_encoding_cmap, to_unicode_cmap
from lembar.pdf.fonts.cmaps import CMap
from lembar.pdf.fonts.dictionaries import differences_of, is_composite, is_subset
from lembar.pdf.fonts.font import CompositeFont, Font
from lembar.pdf.operations.compression.fonts.subsetting import codes_shown, prune_subsets
from lembar.pdf.syntax.objects import Dictionary, as_array, as_dict, as_int, as_stream, put, resolve


class RemovedGlyphs(NamedTuple):
    font: Font
    codes: set[bytes]
    """Those that were taken off a page."""


def prune_removed_glyphs(document: Document, losses: Mapping[int, RemovedGlyphs]) -> None:
    """Those that nothing shows any more. `losses` are by the `id` of the font's dictionary."""
    for_fields = as_dict(as_dict(form_of(document).get("/DR")).get("/Font")).values()
    spared = {id(resolve(font)) for font in for_fields}
    telling = {key: it for key, it in losses.items() if key not in spared and _tells(it.font)}
    if not telling:
        return

    def are_all_shown(shown: Mapping[int, set[bytes]]) -> bool:
        return all(it.codes <= shown.get(key, set()) for key, it in telling.items())

    shown = codes_shown(document, until=are_all_shown)
    if shown is None:
        return
    fonts = [it.font for key, it in telling.items() if not it.codes <= shown[key]]
    cut = prune_subsets(document, [font.dictionary for font in fonts], shown)
    for font in fonts:
        entries = font.dictionary
        if isinstance(font, CompositeFont):
            _forget_codes(document, font, shown[id(entries)])
        _forget_texts(document, entries, shown[id(entries)])
        # A viewer that stands another font in for a broken one scales it by these widths.
        if "/CharProcs" in entries or (id(entries) in cut and not is_composite(entries)):
            _forget_names_and_widths(entries, set(b"".join(shown[id(entries)])))


def _tells(font: Font) -> bool:
    """A whole font has every letter, whatever was set in it."""
    entries = font.dictionary
    return is_subset(entries) or "/ToUnicode" in entries or "/CharProcs" in entries


def _forget_texts(document: Document, font: Dictionary, shown: set[bytes]) -> None:
    if as_stream(font.get("/ToUnicode")) is not None:
        stated = CMap.read(font.get("/ToUnicode"))
        texts = {code: text for code in sorted(shown) if (text := stated.text(code))}
        put(font, {"/ToUnicode": document.add_stream(to_unicode_cmap(texts))})


def _forget_codes(document: Document, font: CompositeFont, shown: set[bytes]) -> None:
    """An embedded CMap may list just the codes that were used, and these may be Unicode."""
    cmap = font.cmap
    if cmap.is_known and not cmap.base and all(map(cmap.is_valid, shown)):
        cids = {code: cmap.cid(code) for code in sorted(shown)}
        set_encoding_cmap(document, font.dictionary, cids, cmap.is_vertical)


def _forget_names_and_widths(font: Dictionary, shown: set[int]) -> None:
    widths = enumerate(as_array(font.get("/Widths")), as_int(font.get("/FirstChar")))
    put(font, {"/Widths": [width if code in shown else 0 for code, width in widths] or None})
    if not (all_names := differences_of(font)):
        return
    names = {code: name for code, name in sorted(all_names.items()) if code in shown}
    differences = [item for pair in names.items() for item in pair]
    put(font, {"/Encoding": {**as_dict(font.get("/Encoding")), "/Differences": differences}})
    if drawings := as_dict(font.get("/CharProcs")):
        unused = set(all_names.values()) - set(names.values())
        put(font, {"/CharProcs": {key: it for key, it in drawings.items() if key not in unused}})
