"""Makes the fonts in use conform to ISO 19005-2, 6.2.11, and keeps every glyph where it was."""

from lembar.base.errors import Notice, Refusal
from lembar.base.messages import _
from lembar.pdf.content.glyphs import show_text, with_only_glyphs
from lembar.pdf.content.operators import SHOWS_TEXT
from lembar.pdf.content.rewriter import set_content
from lembar.pdf.content.tokenizer import instructions
from lembar.pdf.document.document import Document
from lembar.pdf.document.geometry import read_numbers
from lembar.pdf.fonts.dictionaries import FILE_KEYS, file_in, glyph_font, is_composite, is_type_3
from lembar.pdf.fonts.files.programs import (
    Program,
    TrueTypeProgram,
    bare_program,
    read_program,
)
from lembar.pdf.fonts.font import DecodedCharacter, Font, FontCache
from lembar.pdf.operations.pdfa.content import (
    ContentSurvey,
    FontUse,
    SurveyedStream,
    in_plain_syntax,
)
from lembar.pdf.operations.pdfa.fonts import embedded, substitution
from lembar.pdf.operations.pdfa.fonts.composite import embed_cmap
from lembar.pdf.operations.pdfa.fonts.embedded import Widths
from lembar.pdf.operations.pdfa.fonts.widths import (
    agrees,
    state_composite_widths,
    state_simple_widths,
)
from lembar.pdf.syntax.objects import (
    Dictionary,
    Name,
    as_dict,
    as_name,
    put,
    shallow_copy,
)
from lembar.pdf.syntax.streams import set_stream_data, stream_data

_KEY_BY_FIRST_BYTE = {b"\1": "/FontFile3", b"%": "/FontFile"}
"""CFF starts with its major version, and Type 1 with a comment. Any other is TrueType."""
_BLANKS = "\0\t\r\n \xa0"
_MOST_NAMES = 12
GLYPHS_REMOVED = Notice(
    "glyphs_removed",
    _("Characters that their font has no shape for were removed. They showed as gaps or boxes."),
)


def conform_fonts(document: Document, survey: ContentSurvey) -> None:
    conformer = _FontConformer(document)
    affected: dict[int, SurveyedStream] = {}
    for use in survey.fonts.values():
        if conformer.conform(use):
            affected |= use.shown_in
    for content in affected.values():
        conformer.keep_positions(content)
    if names := sorted(conformer.substituted):
        listed = ", ".join(names[:_MOST_NAMES]) + ("…" if len(names) > _MOST_NAMES else "")
        message = _("Fonts that the file lacked were replaced by similar ones of the same widths.")
        document.notify(Notice("fonts_substituted", message, _("Replaced: {names}.", names=listed)))


class _FontConformer:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._fonts = FontCache()
        """Each as it was before any change."""
        self._programs: dict[int, tuple[bytes, Program]] = {}
        self._changes: dict[int, Widths] = {}
        self.substituted: set[str] = set()

    def conform(self, use: FontUse) -> bool:
        """Says whether a glyph has gone, or has another width."""
        font, original = use.font, shallow_copy(use.font)
        characters = _characters(self._fonts[font], use.strings)
        described = self._own_descendant(font) if is_composite(font) else font
        put(font, {"/Type": Name.Font})
        widths = self._measured(font, described, characters)
        if widths is None or _loses_text(use, characters, widths):
            widths = self._substitute(use, original, described)
        elif is_composite(font):
            state_composite_widths(font, widths)
            embed_cmap(self._document, font, characters)
        if not is_composite(font):
            state_simple_widths(font, widths, characters)
        states_widths = is_composite(font) or read_numbers(original.get("/Widths"))
        ignores_stated_widths = self._fonts[font].is_vertical or not states_widths
        changes = self._changes[id(font)] = {
            code: width
            for code, width in widths.items()
            if width is None
            or not (ignores_stated_widths or agrees(font, width, characters[code].advance))
        }
        removed = (characters[code] for code, width in changes.items() if width is None)
        if any(character.text.strip(_BLANKS) for character in removed):
            self._document.notify(GLYPHS_REMOVED)
        return bool(changes)

    def keep_positions(self, content: SurveyedStream) -> None:
        """Gaps in the text make up for the glyphs that have gone, and for the new widths."""
        lines = []
        for instruction, state in content.scope().steps():
            changes = self._changes.get(id(state.font))
            lines.append(bytes(instruction))
            if not changes or instruction.operator not in SHOWS_TEXT:
                continue
            run = show_text(instruction, state, self._fonts[state.font])
            if any(glyph.character.code in changes for glyph in run.glyphs):
                kept = [
                    glyph._replace(end=glyph.end + (width - glyph.character.advance) * run.size)
                    for glyph in run.glyphs
                    if (width := changes.get(glyph.character.code, glyph.character.advance))
                    is not None
                ]
                lines[-1] = b" ".join(
                    map(in_plain_syntax, instructions(with_only_glyphs(instruction, run, kept)))
                )
        set_content(self._document, content.owner, b"\n".join(lines))

    def _own_descendant(self, font: Dictionary) -> Dictionary:
        """Fonts for two directions of writing may share one."""
        descendant = shallow_copy(Dictionary() if (own := glyph_font(font)) is font else own)
        put(descendant, {"/Type": Name.Font})
        put(font, {"/DescendantFonts": [self._document.add(descendant)]})
        return descendant

    def _measured(
        self, font: Dictionary, described: Dictionary, characters: dict[bytes, DecodedCharacter]
    ) -> Widths | None:
        """None for a font with no program, or with one that cannot be checked."""
        codes = list(characters)
        if is_type_3(font):
            return embedded.type_3_widths(font, codes)
        try:
            program = self._program(described, is_cid_font=described is not font)
            if described is not font:
                return embedded.composite_widths(font, program, codes)
            if isinstance(program, TrueTypeProgram):
                return embedded.true_type_widths(self._document, font, program, characters)
            return embedded.type_1_widths(font, program, codes)
        except (MemoryError, Refusal):
            raise
        except Exception:  # fontTools fails on a bad program with errors of every type.
            return None

    def _program(self, described: Dictionary, is_cid_font: bool) -> Program:
        """It also files the program under the key, and the subtype, that its bytes call for."""
        descriptor = shallow_copy(as_dict(described.get("/FontDescriptor")))
        if (file := file_in(descriptor)) is None:
            raise embedded.UncheckableFont
        stream = file.stream
        if id(stream) not in self._programs:
            data = stream_data(stream)
            if (bare := bare_program(data)) is not data:
                set_stream_data(stream, bare)
            self._programs[id(stream)] = bare[:1], read_program(bare)
        first_byte, program = self._programs[id(stream)]
        key = _KEY_BY_FIRST_BYTE.get(first_byte, "/FontFile2")
        compact = Name.CIDFontType0C if is_cid_font else Name.Type1C
        put(stream, {"/Subtype": compact if key == "/FontFile3" else None})
        # A list of a subset's glyphs is optional, and is often wrong.
        put(descriptor, dict.fromkeys((*FILE_KEYS, "/CharSet", "/CIDSet")) | {key: stream})
        name = described.get("/BaseFont") or descriptor.get("/FontName") or Name.Unnamed
        put(described, {"/FontDescriptor": self._document.add(descriptor), "/BaseFont": name})
        return program

    def _substitute(self, use: FontUse, original: Dictionary, described: Dictionary) -> Widths:
        font = use.font
        if use.visible:
            self.substituted.add(as_name(original.get("/BaseFont"))[1:])
        if described is font and substitution.embed_symbol_font(self._document, font):
            codes = _characters(self._fonts[font], use.strings)
            return self._measured(font, font, codes) or {}
        reader = FontCache(reads_programs=True)[original]
        visible = set(_characters(reader, use.visible))
        characters = _characters(reader, use.strings)
        return substitution.substitute(self._document, font, reader, characters, visible)


def _loses_text(use: FontUse, characters: dict[bytes, DecodedCharacter], widths: Widths) -> bool:
    """Where most letters have no glyph, or they are a scan's unseen text, a substitute helps."""
    letters = [code for code, character in characters.items() if character.text.isalnum()]
    missing = sum(widths[code] is None for code in letters)
    return not is_type_3(use.font) and missing > (len(letters) / 2 if use.visible else 0)


def _characters(font: Font, strings: set[bytes]) -> dict[bytes, DecodedCharacter]:
    found = {it.code: it for string in strings if string for it in font.read(string).characters}
    return dict(sorted(found.items()))
