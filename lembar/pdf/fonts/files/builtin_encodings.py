"""The encoding that a simple font's program holds: ISO 32000, 9.6.5.2 and 9.6.5.4."""

from collections.abc import Sequence

from lembar.base.errors import DamagedFile, LembarError
from lembar.pdf.fonts.dictionaries import FontFlags, file_of, flags_of
from lembar.pdf.fonts.files.glyph_names import BASES, NOTDEF
from lembar.pdf.fonts.files.type1 import encoding_in
from lembar.pdf.syntax.objects import Dictionary
from lembar.pdf.syntax.streams import stream_data

_TYPE_1_STARTS = (b"%", b"\x80")
"""A comment, or a segment's header in a PFB file."""


def builtin_encoding(font: Dictionary) -> dict[int, str]:
    """Glyph names, with their slash. A program that cannot be read gives none."""
    try:
        names = _names(font)
    except DamagedFile:
        return {}
    except (MemoryError, LembarError):
        raise
    except Exception:  # fontTools fails on a damaged font with errors of every type.
        return {}
    return {code: f"/{name}" for code, name in enumerate(names) if name != NOTDEF}


def _names(font: Dictionary) -> Sequence[str]:
    file = file_of(font)
    data = stream_data(file.stream) if file else b""
    if data.lstrip().startswith(_TYPE_1_STARTS):
        return encoding_in(data.partition(b"eexec")[0])
    # Type 1, which TeX's documents are full of, is spared the time that these imports take.
    from lembar.pdf.fonts.files.glyph_mapping import MAC_CMAP, SYMBOL_CMAP
    from lembar.pdf.fonts.files.programs import TrueTypeProgram, bare_program, read_program

    program = read_program(bare_program(data))
    if not isinstance(program, TrueTypeProgram):
        return program.encoding
    if flags_of(font) & FontFlags.NONSYMBOLIC:
        return ()
    if MAC_CMAP in program.cmaps:
        return BASES["/MacRomanEncoding"]
    return BASES["/WinAnsiEncoding"] if program.cmaps.keys() - {SYMBOL_CMAP} else ()
